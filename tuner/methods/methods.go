// Package methods lists the optimizers that a config can name.
package methods

import (
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/cmaes"
	"github.com/heurtune/heurtune/tuner/ga"
	"github.com/heurtune/heurtune/tuner/random"
)

// All returns every optimizer. The first is the default.
func All() []tuner.Method {
	return []tuner.Method{ga.Method, cmaes.Method, random.Method}
}
