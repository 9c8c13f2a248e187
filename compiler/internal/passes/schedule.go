package passes

// An entry is one place of a pass in the schedule.
type entry struct {
	pass *pass
	// required says when a back end needs the pass; nil is never.
	required func(c *context) bool
	// useful says when the pass runs as an optimisation; nil is always.
	useful func(c *context) bool
}

var schedule = []entry{
	{pass: inline, required: always},
	{pass: restructure, required: always},
	{pass: singleLevel, required: always, useful: never},
}

func always(*context) bool { return true }

func never(*context) bool { return false }
