package full

func (v *Variant) kernel() kernel { return nil }
