// Package methods lists the optimizers that a config can name.
package methods

import (
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/ga"
)

// All returns every optimizer. The first is the default.
func All() []tuner.Method {
	return []tuner.Method{ga.Method}
}
