package main

import (
	"time"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics/option"
)

const silenceAdvice = "still waiting for the program's first answer. If a game is quicker than this, make sure that the program " +
	"flushes each reply, on a line of its own; program.timeout limits the wait"

// noteSilence tells a user what a program with no timeout is keeping them
// waiting for, unless stop is called soon.
func noteSilence(config configs.Config, tell func(line string)) (stop func()) {
	if !config.Program["timeout"].Equal(option.Text("0s")) {
		return func() {}
	}
	advice := silenceAdvice
	if build, ok := config.Program["build"]; ok && !build.Equal(option.List()) {
		advice = "still waiting for the first build and its first game"
	}
	timer := time.AfterFunc(10*time.Second, func() { tell(advice) })
	return func() { timer.Stop() }
}
