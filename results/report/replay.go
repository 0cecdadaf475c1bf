package report

import (
	"slices"
	"strings"
)

// replayView is a game as frames for the page's script, or as a log.
type replayView struct {
	Frames   []frame
	Log      string
	CutShort bool
}

type frame struct {
	Step    int    `json:"n"`
	Tiles   []int  `json:"t"`
	Caption string `json:"c"`
}

func (r Replay) view() replayView {
	// These keep the page well under 2 MB.
	const mostFrames, longestLog = 5000, 200_000
	view := replayView{CutShort: r.CutShort}
	if len(r.Steps) > 0 && r.Steps[0].Board != nil {
		frames := min(len(r.Steps), mostFrames)
		for i := range frames {
			at := i * (len(r.Steps) - 1) / max(frames-1, 1)
			view.Frames = append(view.Frames, frame{at, slices.Concat(r.Steps[at].Board...), r.Steps[at].Caption})
		}
		return view
	}
	var log strings.Builder
	for _, step := range r.Steps {
		if log.Len() > longestLog {
			view.CutShort = true
			break
		}
		log.WriteString(step.Text + "\n")
	}
	view.Log = log.String()
	return view
}
