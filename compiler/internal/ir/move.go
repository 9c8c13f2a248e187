package ir

// Move hands the values of a region over to c.To instead of copying them, which ruins the function that
// they were in. The region's parameters, if any, move with it.
func (c *Cloner) Move(r *Region) {
	c.adopt(r.Params)
	c.adopt(r.Values)
}

func (c *Cloner) adopt(values []*Value) {
	for _, v := range values {
		v.ID = c.To.numValues
		c.To.numValues++
		if c.Relocate != nil {
			v.Loc = c.Relocate(v.Loc)
		}
		for i, arg := range v.Args {
			if arg.Op < OpPhi {
				v.Args[i] = c.Lookup(arg)
			}
		}
		if v.Op.Is(OwnsRegions) {
			for _, inner := range v.Control().Regions {
				c.Move(inner)
			}
			c.adopt(v.Control().Results)
		}
	}
}
