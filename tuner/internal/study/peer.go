package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/tuner"
)

// scripted is a peer that a script drives. A list has commas between its
// numbers, one for each axis. For each run the script reads a line:
//
//	BUDGET SEED EXACT VARIANT START OPTIONS PARENTS NEEDED
//
// EXACT is true if there is no noise. START is a point, and the last three are
// the lists of [axes]. The script then writes lines:
//
//	play FIRST GAMES POINT...   and reads a line with each point's mean score
//	                            on GAMES seeds of one list, from its FIRST on
//	answer POINT                to end the run
func scripted(name string, s *script, variant string) contender {
	return peer(name, func(ctx context.Context, h *host) ([]float64, error) {
		a := describeAxes(h.cube)
		err := s.send(fmt.Sprintf("%d %d %t %s %s %s %s %s", h.budget, h.seed, h.exact, variant,
			join(h.cube.Start, ","), join(a.options, ","), join(a.parents, ","), join(a.needed, ",")))
		for err == nil {
			var line string
			if line, err = s.receive(); err != nil {
				break
			}
			switch verb, rest, _ := strings.Cut(line, " "); verb {
			case "answer":
				return split(rest, ",")
			case "play":
				err = serve(ctx, h, s, rest)
			}
		}
		return nil, err
	})
}

func serve(ctx context.Context, h *host, s *script, request string) error {
	var first, games int
	if _, err := fmt.Sscan(request, &first, &games); err != nil {
		return err
	}
	var points [][]float64
	for _, text := range strings.Fields(request)[2:] {
		point, err := split(text, ",")
		if err != nil {
			return err
		}
		points = append(points, point)
	}
	means, err := h.play(ctx, first, games, points...)
	if err != nil {
		return err
	}
	return s.send(join(means, " "))
}

// axes is what a peer must know to treat choices and conditions as such.
type axes struct {
	options []int // how many a choice has, or 0; option k of n lies at (k+0.5)/n
	// An axis is active if its parent is -1, or is an axis at the needed option.
	parents, needed []int
}

// describeAxes tries each option in turn. It can describe a condition that names
// one option of a choice that is always active, and the study has no other.
func describeAxes(cube tuner.Problem) axes {
	n := len(cube.Start)
	a := axes{options: make([]int, n), parents: slices.Repeat([]int{-1}, n), needed: make([]int, n)}
	copy(a.options, cube.Options)
	for parent, options := range a.options {
		points := make([][]float64, options)
		for k := range points {
			points[k] = slices.Clone(cube.Start)
			points[k][parent] = (float64(k) + 0.5) / float64(options)
		}
		active := cube.ActiveIn(points)
		for k := range active {
			for axis := range n {
				if active[k][axis] && !active[(k+1)%options][axis] {
					a.parents[axis], a.needed[axis] = parent, k
				}
			}
		}
	}
	return a
}
