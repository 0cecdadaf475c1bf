package pages

import (
	"bytes"
	"slices"
)

// Check makes sure that bbolt can safely append to the file: that no page is
// used twice or is both used and free, and that every value passes verify.
//
// So that its cost is bounded, it reads each top-level bucket from the highest
// key down, and leaves the rest of the bucket after budget bytes.
func (v *View) Check(budget int64, verify func(path [][]byte, value []byte) error) error {
	c := checker{View: v, budget: budget, verify: verify, taken: map[uint64]bool{}}
	if err := c.takeFreelist(); err != nil {
		return err
	}
	root, err := v.page(v.root)
	if err != nil {
		return err
	}
	return c.walk(root, nil, nil, 0)
}

type checker struct {
	*View
	budget, spent int64
	verify        func(path [][]byte, value []byte) error
	taken         map[uint64]bool
}

func (c *checker) take(id uint64) error {
	if id < 2 || id >= c.pages || c.taken[id] {
		return badPage(id)
	}
	c.taken[id] = true
	return nil
}

func (c *checker) takeNode(n node) error {
	if n.at%Size != 0 || n.size%Size != 0 {
		return nil // a small bucket, inside a page that is taken already
	}
	c.spent += n.size
	for at := n.at; at < n.at+n.size; at += Size {
		if err := c.take(uint64(at / Size)); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) takeFreelist() error {
	n, err := c.page(c.freelist)
	if err != nil {
		return err
	}
	raw, err := c.read(span{n.at + headerSize, n.size - headerSize})
	if err != nil {
		return err
	}
	count := uint64(n.count)
	if count == 0xFFFF { // a longer list begins with its length
		count, raw = order.Uint64(raw), raw[8:]
	}
	if n.flags != freelistPage || count > uint64(len(raw)/8) {
		return n.damaged()
	}
	for i := range count {
		if c.take(order.Uint64(raw[8*i:])) != nil {
			return n.damaged()
		}
	}
	return c.takeNode(n)
}

// walk checks the tree under n, which its parent lists under the key first.
func (c *checker) walk(n node, first []byte, path [][]byte, depth int) error {
	elements, err := c.elements(n)
	if err != nil {
		return err
	}
	if depth > mostDepth || first != nil && (len(elements) == 0 || !bytes.Equal(elements[0].key, first)) {
		return n.damaged()
	}
	if err := c.takeNode(n); err != nil {
		return err
	}
	for _, e := range slices.Backward(elements) {
		if len(path) == 0 {
			c.spent = 0
		}
		if err := c.visit(n, e, path, depth); err != nil {
			return err
		}
		if len(path) > 0 && c.spent > c.budget {
			break
		}
	}
	return nil
}

func (c *checker) visit(parent node, e element, path [][]byte, depth int) error {
	if parent.flags == branchPage {
		child, err := c.page(e.child)
		if err != nil {
			return err
		}
		return c.walk(child, e.key, path, depth+1)
	}
	path = append(slices.Clip(path), e.key)
	if e.bucket {
		root, err := c.bucketRoot(e.value)
		if err != nil {
			return err
		}
		return c.walk(root, nil, path, depth+1)
	}
	value, err := c.read(e.value)
	if err != nil {
		return err
	}
	return c.verify(path, value)
}
