//go:build js && wasm

package main

import (
	"errors"
	"slices"
	"syscall/js"
	"time"

	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// patience is how long one request may take before its Worker is replaced.
const patience = 10 * time.Second

// watchdogTick is the step in which patience runs out. A driver that blocks the page, or a computer
// that sleeps, costs one step, and so cannot get a Worker ended whose reply is only waiting to be read.
const watchdogTick = time.Second

// client talks to the Worker, one request at a time, so that waiting requests can still be withdrawn.
type client struct {
	// worker is undefined from its failure until the next request.
	worker js.Value
	ready  bool
	// whole is set once a request has needed what the page's own binary leaves out.
	whole        bool
	waiting      []*request
	running      *request
	stopWatchdog func()
}

type request struct {
	lane, kind string
	message    any
	// done is nil once nobody wants the reply.
	done func(reply []byte, err error)
}

// ask sends a request, and withdraws any earlier one in the same lane, whose done is then never
// called. The error is a fault of the compiler, of which the user has already been told.
func ask[Request, Reply any](a *app, lane string, kind protocol.Kind[Request, Reply], message *Request, done func(*Reply, error)) {
	a.client.withdraw(lane)
	a.client.waiting = append(a.client.waiting, &request{lane, string(kind), message, func(data []byte, err error) {
		reply := new(Reply)
		if err == nil {
			err = protocol.Decode(data, reply)
		}
		done(reply, err)
	}})
	a.sendNext()
}

func (c *client) withdraw(lane string) {
	c.waiting = slices.DeleteFunc(c.waiting, func(r *request) bool { return r.lane == lane })
	if c.running != nil && c.running.lane == lane {
		c.running.done = nil
	}
}

func (c *client) busy() bool { return len(c.waiting) > 0 || c.running != nil && c.running.done != nil }

func (a *app) startWorker() {
	c := &a.client
	worker := a.host.Call("startWorker", c.whole)
	c.worker, c.ready = worker, false
	listen := func(event string, listener func(js.Value)) {
		ui.Listen(worker, event, func(event js.Value) {
			if c.worker.Equal(worker) {
				listener(event)
			}
		})
	}
	listen("message", func(event js.Value) { a.receive(event.Get("data")) })
	listen("error", func(event js.Value) {
		event.Call("preventDefault")
		if message := event.Get("message"); message.Truthy() {
			a.replaceWorker("it crashed: " + message.String())
		} else {
			a.replaceWorker("it could not be downloaded")
		}
	})
}

func (a *app) receive(message js.Value) {
	switch {
	case message.Get("ready").Truthy():
		a.client.ready = true
		a.sendNext()
	case message.Get("leftOut").Truthy() && !a.client.whole:
		a.upgradeWorker()
	case message.Get("fault").Truthy():
		a.finish(nil, errors.New(message.Get("fault").String()))
	default:
		a.finish(ui.Bytes(message.Get("body")), nil)
	}
}

func (a *app) sendNext() {
	defer a.showState()
	c := &a.client
	if c.running != nil || len(c.waiting) == 0 {
		return
	}
	if c.worker.IsUndefined() {
		a.startWorker()
	}
	if !c.ready {
		return
	}
	c.running, c.waiting = c.waiting[0], c.waiting[1:]
	a.watchWorker(patience)
	body, err := protocol.Encode(c.running.message)
	if err != nil {
		a.finish(nil, err)
		return
	}
	c.worker.Call("postMessage", map[string]any{"kind": c.running.kind, "body": ui.Uint8Array(body)})
}

func (a *app) watchWorker(left time.Duration) {
	if left <= 0 {
		a.replaceWorker("it gave no answer in " + patience.String())
		return
	}
	a.client.stopWatchdog = ui.After(watchdogTick, func() { a.watchWorker(left - watchdogTick) })
}

func (a *app) finish(reply []byte, err error) {
	c := &a.client
	finished := c.running
	c.running = nil
	if c.stopWatchdog != nil {
		c.stopWatchdog()
	}
	if err != nil {
		a.offerRepro()
	}
	if finished != nil && finished.done != nil {
		finished.done(reply, err)
	}
	a.sendNext()
}

// upgradeWorker asks the running request again, of the whole compiler.
func (a *app) upgradeWorker() {
	c := &a.client
	c.stopWatchdog()
	c.worker.Call("terminate")
	if c.running.done != nil {
		c.waiting = slices.Insert(c.waiting, 0, c.running)
	}
	c.worker, c.running, c.whole = js.Undefined(), nil, true
	a.sendNext()
}

// replaceWorker ends a Worker that is stuck or has crashed. The next request starts another.
func (a *app) replaceWorker(reason string) {
	c := &a.client
	c.worker.Call("terminate")
	c.worker = js.Undefined()
	// A Worker that fails before it is ready fails a request too, or it would be restarted for ever.
	if !c.ready && len(c.waiting) > 0 {
		c.running, c.waiting, c.whole = c.waiting[0], c.waiting[1:], false
	}
	a.finish(nil, errors.New(reason))
}

// offerRepro makes the link now: by the time that the user asks for it, they may have edited the fault away.
func (a *app) offerRepro() {
	const message = "The compiler failed. That is our fault and not your shader’s, and your text is safe."
	link, err := a.link()
	if err != nil {
		ui.Alert(message)
		return
	}
	ui.Alert(message, ui.Action{Title: "Copy repro link", Run: func() { ui.Copy("Repro link", link) }})
}
