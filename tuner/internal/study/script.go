package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// script is a program in the folder peers that reads and writes lines. It starts
// when first needed and serves the whole study, since many runs take less time
// than an interpreter's start. It ends when the study's end closes its input.
type script struct {
	interpreter, file string

	input  io.Writer
	output *bufio.Reader
}

func (s *script) start() error {
	command := exec.Command(s.interpreter, filepath.Join(home, "peers", s.file))
	command.Stderr, command.Env = os.Stderr, append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	input, inErr := command.StdinPipe()
	output, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return err
	}
	s.input, s.output = input, bufio.NewReader(output)
	return nil
}

func (s *script) send(line string) error {
	if s.input == nil {
		if err := s.start(); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(s.input, line)
	return err
}

func (s *script) receive() (string, error) {
	line, err := s.output.ReadString('\n')
	if err != nil {
		return "", fmt.Errorf("%s ended with no answer: %w", s.file, err)
	}
	return strings.TrimSpace(line), nil
}

func join[T int | float64](numbers []T, separator string) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(float64(x), 'g', -1, 64)
	}
	return strings.Join(texts, separator)
}

func split(text, separator string) (numbers []float64, err error) {
	for field := range strings.SplitSeq(text, separator) {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, x)
	}
	return numbers, nil
}
