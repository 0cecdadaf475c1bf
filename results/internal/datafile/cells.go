package datafile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
)

var shapePattern = regexp.MustCompile(`^([1-9]\d{0,4})(?:x([1-9]\d{0,4}))?(?:x([1-9]\d{0,4}))?( flat)?$`)

// ShapeText describes a table in a format that lists its cells one by one: as
// "8x8" or "8x8 flat". It is empty for no table.
func ShapeText(table heuristics.Table) string {
	text := strings.ReplaceAll(strings.Trim(fmt.Sprint(table.Dimensions()), "[]"), " ", "x")
	if table.Flat {
		text += " flat"
	}
	return text
}

func parseShape(name, text string) (table heuristics.Table, ok bool) {
	parts := shapePattern.FindStringSubmatch(text)
	if parts == nil {
		return table, false
	}
	table.Name, table.Flat = name, parts[4] != ""
	for i := range table.Shape {
		table.Shape[i], _ = strconv.Atoi(parts[i+1]) // a missing dimension is 0
	}
	return table, true
}

// tableOfCell takes an index off the cell's name for each dimension of the shape.
func tableOfCell(cell, shape string) (name string, ok bool) {
	table, ok := parseShape("", shape)
	for range table.Dimensions() {
		cell = cell[:max(strings.LastIndex(cell, "["), 0)]
	}
	return cell, ok && cell != ""
}

// Nest returns the cells of a table as lists in its layout, under its name. Of
// a single weight it returns the one node.
func Nest(table heuristics.Table, nodes []*document.Node) *document.Node {
	for _, length := range slices.Backward(table.Layout()) {
		var lists []*document.Node
		for items := range slices.Chunk(nodes, length) {
			lists = append(lists, &document.Node{Kind: document.List, Line: items[0].Line, Children: items})
		}
		nodes = lists
	}
	nodes[0].Key = table.Name
	return nodes[0]
}

// Shapes returns the "shapes" of a weights file, which give flat tables their rows.
func Shapes(tables []heuristics.Table) *document.Node {
	shapes := &document.Node{Key: "shapes", Kind: document.Map}
	for _, table := range tables {
		shape := &document.Node{Key: table.Name, Kind: document.List}
		for _, length := range table.Dimensions() {
			shape.Add(&document.Node{Kind: document.Scalar, Text: strconv.Itoa(length), Literal: true})
		}
		if table.Flat {
			shapes.Add(shape)
		}
	}
	return shapes
}

// gatherCells turns the weights that are cells into tables, given each table's
// [ShapeText] by its name. The cells of a table that lacks some stay as they are.
func gatherCells(root, weights *document.Node, shapes map[string]string) {
	places := map[string]int{}
	for i, weight := range weights.Children {
		places[weight.Key] = i
	}
	var tables []heuristics.Table
	for name, text := range shapes {
		table, ok := parseShape(name, text)
		var found []int
		for ok && len(found) < table.Size() {
			var place int
			place, ok = places[table.CellName(len(found))]
			found, ok = append(found, place), ok && weights.Children[place] != nil
		}
		if !ok {
			continue
		}
		cells := make([]*document.Node, len(found))
		for i, place := range found {
			cells[i], weights.Children[place] = weights.Children[place], nil
		}
		weights.Children[found[0]], tables = Nest(table, cells), append(tables, table)
	}
	weights.Children = slices.DeleteFunc(weights.Children, func(n *document.Node) bool { return n == nil })
	root.Add(Shapes(tables))
}
