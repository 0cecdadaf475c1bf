package pages

import (
	"bytes"
	"sort"
)

// Limits far above a sound file's, which keep a damaged one from costing
// unbounded time or memory.
const (
	mostDepth   = 32
	mostKeySize = 256
)

// node is a page with its overflow, or the like inside a small bucket's value.
type node struct {
	span
	flags uint16
	count int
}

// element is an entry of a node: a key with a child page, a value or a bucket.
type element struct {
	key    []byte
	child  uint64
	value  span
	bucket bool
}

func (s span) damaged() error { return badPage(uint64(s.at / Size)) }

// Get returns the value at a path of buckets and a key, or nil if there is
// none. The caller must not change it.
func (v *View) Get(path ...[]byte) ([]byte, error) {
	n, err := v.page(v.root)
	for i := 0; err == nil; i++ {
		var e element
		last := i == len(path)-1
		if e, err = v.find(n, path[i]); err != nil || e.key == nil || e.bucket == last {
			break
		}
		if last {
			return v.read(e.value)
		}
		n, err = v.bucketRoot(e.value)
	}
	return nil, err
}

// find returns the zero element if the tree lacks the key.
func (v *View) find(n node, key []byte) (element, error) {
	for range mostDepth {
		elements, err := v.elements(n)
		if err != nil {
			return element{}, err
		}
		after := sort.Search(len(elements), func(i int) bool { return bytes.Compare(elements[i].key, key) > 0 })
		if n.flags == leafPage {
			if after == 0 || !bytes.Equal(elements[after-1].key, key) {
				return element{}, nil
			}
			return elements[after-1], nil
		}
		if n, err = v.page(elements[max(after-1, 0)].child); err != nil {
			return element{}, err
		}
	}
	return element{}, n.damaged()
}

func (v *View) page(id uint64) (node, error) {
	if id < 2 || id >= v.pages {
		return node{}, badPage(id)
	}
	header, err := v.read(span{int64(id) * Size, headerSize})
	if err != nil {
		return node{}, err
	}
	length := uint64(order.Uint32(header[12:])) + 1
	if order.Uint64(header) != id || id+length > v.pages {
		return node{}, badPage(id)
	}
	return newNode(span{int64(id) * Size, int64(length) * Size}, header), nil
}

func newNode(s span, header []byte) node {
	return node{s, order.Uint16(header[8:]), int(order.Uint16(header[10:]))}
}

// bucketRoot follows a bucket's value to its page; a small bucket has none,
// and holds its only leaf itself.
func (v *View) bucketRoot(value span) (node, error) {
	if value.size < bucketSize {
		return node{}, value.damaged()
	}
	head, err := v.read(span{value.at, min(value.size, bucketSize+headerSize)})
	if err != nil {
		return node{}, err
	}
	if root := order.Uint64(head); root != 0 {
		return v.page(root)
	}
	if len(head) < bucketSize+headerSize || order.Uint16(head[bucketSize+8:]) != leafPage {
		return node{}, value.damaged()
	}
	return newNode(span{value.at + bucketSize, value.size - bucketSize}, head[bucketSize:]), nil
}

// elements returns the entries of a leaf or a branch, whose keys ascend.
func (v *View) elements(n node) ([]element, error) {
	table, ok := n.part(headerSize, int64(n.count)*elementSize)
	if !ok || n.flags != leafPage && (n.flags != branchPage || n.count == 0) {
		return nil, n.damaged()
	}
	raw, err := v.read(table)
	if err != nil {
		return nil, err
	}
	elements := make([]element, n.count)
	for i := range elements {
		if elements[i], err = v.element(n, i, raw[i*elementSize:]); err != nil {
			return nil, err
		}
		if i > 0 && bytes.Compare(elements[i-1].key, elements[i].key) >= 0 {
			return nil, n.damaged()
		}
	}
	return elements, nil
}

func (v *View) element(n node, index int, raw []byte) (e element, err error) {
	var valueSize int64
	if n.flags == leafPage {
		e.bucket, valueSize = order.Uint32(raw)&1 != 0, int64(order.Uint32(raw[12:]))
		raw = raw[4:]
	} else {
		e.child = order.Uint64(raw[8:])
	}
	offset := int64(headerSize+index*elementSize) + int64(order.Uint32(raw))
	keySize := int64(order.Uint32(raw[4:]))
	var ok bool
	if e.value, ok = n.part(offset+keySize, valueSize); !ok || keySize == 0 || keySize > mostKeySize {
		return e, n.damaged()
	}
	e.key, err = v.read(span{n.at + offset, keySize})
	return e, err
}
