//go:build !amd64 || purego

package full

func (v *Variant) kernel() kernel { return nil }
