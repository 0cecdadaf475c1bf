package cluster

import (
	"encoding/json"
	"fmt"

	"github.com/heurtune/heurtune/tuner/internal/batch"
)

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
