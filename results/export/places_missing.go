package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/results/export/internal/scan"
	"github.com/heurtune/heurtune/results/internal/phrase"
)

// mostAdvised is how many missing weights a message spells out.
const mostAdvised = 8

func (f *finder) reportMissing() {
	if f.missing == nil {
		return
	}
	var weights, wanted, present []string
	var passedOver []scan.Site
	what := "number"
	for _, weight := range f.missing {
		if !f.file.Weights[weight].IsNumber() {
			what = "value"
		}
		name, _ := f.wanted(weight)
		weights, wanted = append(weights, f.weights[weight]), append(wanted, name)
		passedOver = append(passedOver, f.named[weight]...)
	}
	for _, site := range filter(f.sites, func(s scan.Site) bool {
		return (s.Cells != nil || s.Word != nil && what == "value") && !s.List && s.OtherUse == ""
	}) {
		present = append(present, site.Name)
	}
	f.problemf("found no %s for %s%s; %s", what, phrase.SomeOf(wanted, mostAdvised), explainOtherUses(passedOver), f.advice(weights, present))
}

// explainOtherUses says why sites with the right name or shape were passed over.
func explainOtherUses(sites []scan.Site) string {
	var reasons []string
	for _, site := range filter(sites, func(s scan.Site) bool { return s.OtherUse != "" }) {
		reasons = append(reasons, fmt.Sprintf("%.60s on line %d %s", site.Name, site.Line, site.OtherUse))
	}
	if reasons == nil {
		return ""
	}
	return " (" + phrase.SomeOf(reasons, 3) + ", so only --name makes it a weight)"
}

// advice gives flags that can be pasted as they are.
func (f *finder) advice(weights, present []string) string {
	prefix := likelyPrefix(weights, present)
	// A prefix that suits only the missing weights would lose the others.
	if prefix != "" && prefix != f.Prefix && !slices.ContainsFunc(f.places, func(p place) bool { return !p.cell }) {
		return "try --prefix " + prefix
	}
	if len(weights) > mostAdvised {
		return fmt.Sprintf("add them, give the file's own names with --prefix or --name %s=NAME, or leave weights out with --skip", weights[0])
	}
	names := make([]string, len(weights))
	for i, weight := range weights {
		names[i] = "--name " + weight + "=" + cmp.Or(likelyName(weight, present), "NAME")
	}
	return fmt.Sprintf("add what is missing, give the file's own names with %s, or write the rest with --skip %s",
		strings.Join(names, " "), strings.Join(weights, ","))
}

// likelyName returns the only name that holds the weight's, such as EMPTY_BONUS, or "".
func likelyName(weight string, present []string) (likely string) {
	part := strings.ToLower(withoutPunctuation.Replace(weight))
	for _, name := range present {
		if strings.Contains(strings.ToLower(withoutPunctuation.Replace(name)), part) {
			if likely != "" {
				return ""
			}
			likely = name
		}
	}
	return likely
}

// likelyPrefix returns a prefix under which the file has all the weights, or "".
func likelyPrefix(weights, present []string) string {
	lower := map[string]bool{}
	for _, name := range present {
		lower[strings.ToLower(name)] = true
	}
	for _, name := range present {
		prefix := name[:max(len(name)-len(weights[0]), 0)]
		if !slices.ContainsFunc(weights, func(weight string) bool { return !lower[strings.ToLower(prefix+weight)] }) {
			return prefix
		}
	}
	return ""
}
