package child

import "time"

const (
	// MostRetries limits how often work is repeated after a signal or a pause,
	// since a program may send itself a signal every time.
	MostRetries = 3
	// ShutdownWait lets the signal that ended a program reach the tuner too.
	ShutdownWait = 500 * time.Millisecond
)
