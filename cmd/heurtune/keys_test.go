package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptKeys is "keys FILE PATH:TYPE...": the JSON documents in a file, which
// may be stdout, hold a value of each type at each path, such as scores[].mean.
func scriptKeys(ts *testscript.TestScript, _ bool, args []string) {
	found := map[string]bool{}
	for documents := json.NewDecoder(strings.NewReader(ts.ReadFile(args[0]))); documents.More(); {
		var document json.RawMessage
		ts.Check(documents.Decode(&document))
		collectKeys(document, "", found)
	}
	for _, key := range args[1:] {
		if !found[key] {
			ts.Fatalf("%s is gone; there are %q", key, slices.Sorted(maps.Keys(found)))
		}
	}
}

func collectKeys(value json.RawMessage, path string, found map[string]bool) {
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case json.Unmarshal(value, &fields) == nil:
		for key, field := range fields {
			collectKeys(field, strings.TrimPrefix(path+"."+key, "."), found)
		}
	case json.Unmarshal(value, &items) == nil:
		for _, item := range items {
			collectKeys(item, path+"[]", found)
		}
	case value[0] == '"':
		found[path+":string"] = true
	case value[0] == 't' || value[0] == 'f':
		found[path+":bool"] = true
	default:
		found[path+":number"] = true
	}
}
