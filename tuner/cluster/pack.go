package cluster

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/heurtune/heurtune/tuner/internal/batch"
)

// A task should outlast its round trip, yet lose little with its worker.
const shortestTask, longestTask = 5 * time.Millisecond, 250 * time.Millisecond

// longestShare bounds a task that is a core's whole share of a round.
const longestShare = 3 * longestTask

// sizer decides how many games go into a task.
type sizer struct {
	smallest int           // games in an efficient batch
	gameTime time.Duration // a running estimate; 0 before the first answer
	// evenness is a running share of the answers whose games took about gameTime.
	evenness float64
}

// observe lets the estimate rise faster than it falls: too large a task idles
// other workers, while too small a one costs a round trip.
func (s *sizer) observe(games int, took time.Duration) {
	latest := max(took/time.Duration(games), 1)
	const memory = 32 // answers
	if s.evenness -= s.evenness / memory; (latest - s.gameTime).Abs() < s.gameTime/8 {
		s.evenness += 1.0 / memory
	}
	if latest > s.gameTime {
		s.gameTime = latest
	} else {
		s.gameTime -= (s.gameTime - latest) / 4
	}
}

// games shrinks tasks as a round runs out, so that all cores finish together.
// No task is more than a core's share of the whole round.
func (s *sizer) games(left, whole, cores int) int {
	share := (whole + cores - 1) / cores
	if s.gameTime == 0 {
		return min(s.smallest, share)
	}
	// Where all games and cores are alike, small tasks would only add round trips.
	if s.evenness > 0.9 && time.Duration(share)*s.gameTime <= longestShare {
		return share
	}
	fewest := max(s.smallest, int(shortestTask/s.gameTime))
	most := min(int(longestTask/s.gameTime), left/(2*cores))
	return min(max(fewest, most), share)
}

// encodedTask is a task, and where its games come from.
type encodedTask struct {
	batch.Batch
	data []byte
}

// pack halves a batch until each task, and its answer, fits into limit bytes.
func pack(b batch.Batch, limit int) ([]encodedTask, error) {
	size := answerRoom + len(b.Jobs)*resultRoom + b.Games*outcomeRoom
	if size <= limit {
		data, err := json.Marshal(task{Jobs: b.Jobs})
		if size = len(data); err != nil || size <= limit {
			return []encodedTask{{b, data}}, err
		}
	}
	if b.Games == 1 {
		return nil, fmt.Errorf("one game needs a message of %d bytes, and the server allows %d: raise its max_payload", size, limit)
	}
	var tasks []encodedTask
	for cutter := batch.NewCutter(b.Jobs); cutter.Left() > 0; {
		half := cutter.Cut((b.Games + 1) / 2)
		for i, place := range half.Places {
			origin := b.Places[place.Job]
			half.Places[i] = batch.Place{Job: origin.Job, First: origin.First + place.First}
		}
		more, err := pack(half, limit)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, more...)
	}
	return tasks, nil
}
