package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source/internal/scan"
)

// mostAdvised is how many missing weights a message spells out.
const mostAdvised = 8

func (f *finder) where(s site) string {
	if len(f.files) > 1 {
		return fmt.Sprintf("line %d of %s", s.Line, f.files[s.file].Name)
	}
	return fmt.Sprintf("line %d", s.Line)
}

func (f *finder) listSites(sites []site) string {
	listed := make([]string, len(sites))
	for i, s := range sites {
		listed[i] = fmt.Sprintf("%.80s on %s", s.Path, f.where(s))
	}
	return option.SomeOf(listed, 4)
}

func (f *finder) howToChoose(r request, sites []site) string {
	switch {
	case sites[0].Path == sites[1].Path && !r.IsTable():
		return fmt.Sprintf("put the comment \"tune: %s\" after the right number", r.Name)
	case f.configured:
		return "give the weight one of those longer names"
	}
	return fmt.Sprintf("choose with --name %s=NAME", r.Name)
}

func (f *finder) howToSkip(name string) string {
	if f.configured {
		return "take it out of the weights"
	}
	return "use --skip " + name
}

func (f *finder) reportMissing() {
	if f.missing == nil {
		return
	}
	var weights, sought, present []string
	var passedOver []site
	what := "number"
	for _, r := range f.missing {
		if !f.space[r.Places[0]].Choices.Numeric() {
			what = "value"
		}
		weights, sought = append(weights, r.Name), append(sought, cmp.Or(r.address, r.sought))
		passedOver = append(passedOver, f.candidates(r)...)
	}
	for _, s := range f.sites {
		if (s.Cells != nil || s.Word != nil && what == "value") && !s.List && s.Doubt.Level < scan.Doubtful {
			present = append(present, s.Name)
		}
	}
	f.problemf("found no %s for %s%s; %s", what, option.SomeOf(sought, mostAdvised), f.explainDoubts(passedOver), f.advice(weights, present))
}

// explainDoubts says why sites with the right name or shape were passed over.
func (f *finder) explainDoubts(sites []site) string {
	var reasons []string
	for _, s := range filter(sites, func(s site) bool { return s.Doubt.Level >= scan.Doubtful }) {
		reasons = append(reasons, fmt.Sprintf("%.60s on %s %s", s.Name, f.where(s), s.Doubt.Reason))
	}
	if reasons == nil {
		return ""
	}
	evidence := "--name"
	if f.configured {
		evidence = "that very spelling"
	}
	return " (" + option.SomeOf(reasons, 3) + ", so only " + evidence + " makes it a weight)"
}

// advice gives flags that can be pasted as they are.
func (f *finder) advice(weights, present []string) string {
	if f.configured {
		return fmt.Sprintf("%s; a number with no name takes the comment \"tune: %s\"", option.Suggest(weights[0], present), weights[0])
	}
	prefix := likelyPrefix(weights, present)
	// A prefix that suits only the missing weights would lose the others.
	if prefix != "" && prefix != f.Prefix && !slices.ContainsFunc(f.places, func(p place) bool { return !strings.HasSuffix(p.Name, "]") }) {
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
