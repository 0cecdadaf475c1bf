package pages

import (
	"context"
	"os"
)

// Scan calls visit for every key and value that any leaf of the file holds,
// with the value's place in the file. It follows no links, so it finds what no
// tree leads to any more: records that damage has cut off, and stale ones in
// free pages. It may also find garbage, and passes over what it cannot read.
// It stops early if ctx ends.
func Scan(ctx context.Context, file *os.File, visit func(key, value []byte, at int64)) {
	info, err := file.Stat()
	if err != nil {
		return
	}
	v := &View{file: file, cache: map[int64][]byte{}}
	for at := int64(2 * Size); at < info.Size() && ctx.Err() == nil; at += Size {
		header, err := v.read(span{at, headerSize})
		// Either mark of a page is enough, since the other may be damaged.
		if err == nil && (order.Uint64(header) == uint64(at/Size) || order.Uint16(header[8:]) == leafPage) {
			length := (int64(order.Uint32(header[12:])) + 1) * Size
			v.scanLeaf(span{at, min(length, info.Size()-at)}, false, visit)
		}
	}
}

// scanLeaf trusts no count: it tries each element that the first page has room for.
func (v *View) scanLeaf(s span, inline bool, visit func(key, value []byte, at int64)) {
	raw, err := v.read(span{s.at, min(s.size, Size)})
	for i := 0; err == nil && headerSize+(i+1)*elementSize <= len(raw); i++ {
		e, err := v.element(node{span: s, flags: leafPage}, i, raw[headerSize+i*elementSize:])
		switch {
		case err != nil:
		case !e.bucket:
			if value, err := v.read(e.value); err == nil {
				visit(e.key, value, e.value.at)
			}
		case !inline && e.value.size > bucketSize: // a small bucket holds no other bucket
			v.scanLeaf(span{e.value.at + bucketSize, e.value.size - bucketSize}, true, visit)
		}
	}
}
