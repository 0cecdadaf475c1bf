package tuner

import "time"

// Budget ends a search when the first of its limits is reached. Zero means no
// limit of that kind.
type Budget struct {
	Games       int `json:"games,omitempty"`
	Generations int `json:"generations,omitempty"`
	// Time counts all time spent running, the hold-out's included.
	Time time.Duration `json:"time,omitempty"`
}
