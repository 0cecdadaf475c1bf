package export

import (
	"fmt"

	"github.com/heurtune/heurtune/results"
)

const playerHeading = "A player exported by heurtune."

// playerWriter is a game that can write its whole player as a program.
type playerWriter interface {
	// WritePlayer returns one source file that plays with these values. The
	// language is "c", "java", "js" or "python".
	WritePlayer(language string, values []float64) (string, error)
}

// Player returns one source file that plays a built-in game with the weights, by
// the rules and at the depth that the file gives. The format is c, java, js or
// python. The warnings tell of weights that the file lacks.
func Player(file results.WeightsFile, formatName string) (source []byte, warnings []string, err error) {
	file.Warnings = nil
	game, values, warnings, err := file.OwnGame()
	if err != nil {
		return nil, nil, err
	}
	writer, ok := game.(playerWriter)
	if !ok {
		return nil, nil, fmt.Errorf("whole players are written for 2048 and threes, and not for %s", game.Info().Name)
	}
	if f, known := findFormat(formatName); known {
		formatName = f.name
	}
	code, err := writer.WritePlayer(formatName, values)
	if err != nil {
		return nil, nil, err
	}
	lines := append([]string{playerHeading}, describe(file)[1:]...)
	header := map[string]string{
		"c": cBlockComment(lines), "java": javaASCII(commented("//", lines...)), "js": commented("//", lines...), "python": commented("#", lines...),
	}[formatName]
	return []byte(header + "\n" + code), warnings, nil
}
