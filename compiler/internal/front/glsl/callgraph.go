package glsl

// checkDefined reports the calls that may run, of functions that have no body.
func (c *checker) checkDefined(entry *function) {
	reached := map[*function]bool{}
	for pending := []*function{entry, &c.prologue}; len(pending) > 0; pending = pending[1:] {
		for _, call := range pending[0].calls {
			if reached[call.callee] {
				continue
			}
			reached[call.callee], pending = true, append(pending, call.callee)
			if !call.callee.isDefined {
				c.errorf(call.span, "'%s' is declared, but never defined", call.callee.Name)
			}
		}
	}
}

type visitState uint8

const (
	unvisited visitState = iota
	onPath
	visited
)

// checkRecursion searches the calls in depth, with its own stack since chains of them may be long.
func (c *checker) checkRecursion() {
	type frame struct {
		f    *function
		next int
	}
	var path []frame
	for _, root := range c.prototyped {
		if root.visit == unvisited {
			root.visit, path = onPath, append(path, frame{root, 0})
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.next == len(top.f.calls) {
				top.f.visit, path = visited, path[:len(path)-1]
				continue
			}
			call := top.f.calls[top.next]
			top.next++
			switch call.callee.visit {
			case unvisited:
				call.callee.visit, path = onPath, append(path, frame{call.callee, 0})
			case onPath:
				c.errorf(call.span, "this call of '%s' is recursive, which GLSL does not allow", call.callee.Name)
			}
		}
	}
}
