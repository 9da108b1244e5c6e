package trace

// Until a line has two cards, the lines may be the cards of one run or be runs
// of one card. The first of them are held back until that can be told.
const (
	mostHeldCards  = 300
	mostHeldBlocks = 30
)

type heldLine struct {
	token      int32
	line       int64
	blankAfter bool
}

func (r *Reader) hold(tokens []int32) error {
	if len(tokens) == 1 {
		r.held = append(r.held, heldLine{token: tokens[0], line: int64(r.at.Line)})
		if len(r.held) == mostHeldCards {
			return r.release(r.guessLayout())
		}
		return nil
	}
	if last := len(r.held) - 1; last >= 0 && !r.held[last].blankAfter {
		r.held[last].blankAfter = true
		if len(r.blocks()) == mostHeldBlocks {
			return r.release(r.guessLayout())
		}
	}
	return nil
}

// blocks groups the held cards as the blank lines do.
func (r *Reader) blocks() [][]int32 {
	var blocks [][]int32
	for i, held := range r.held {
		if i == 0 || r.held[i-1].blankAfter {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], held.token)
	}
	return blocks
}

// guessLayout picks the layout with fewer illegal runs.
func (r *Reader) guessLayout() Layout {
	const longestUsualRun = 60
	blocks := r.blocks()
	illegalLines, illegalBlocks := 0, 0
	for _, block := range blocks {
		if !r.IsLegal(block) {
			illegalBlocks++
		}
		for i := range block {
			if !r.IsLegal(block[i : i+1]) {
				illegalLines++
			}
		}
	}
	switch {
	case len(blocks) == len(r.held):
		return CardPerLine // the two agree so far, and will go on to if the lines are double-spaced
	case illegalLines == 0 && illegalBlocks > 0:
		return RunPerLine
	case len(r.held) > longestUsualRun*len(blocks) && r.hasEndings(illegalLines):
		return RunPerLine // a few very long illegal runs are really many short ones
	case illegalLines < illegalBlocks:
		return RunPerLine
	}
	return CardPerLine
}

// hasEndings reports whether several held cards are whole runs by themselves.
func (r *Reader) hasEndings(illegalLines int) bool {
	const share = 10
	return share*(len(r.held)-illegalLines) > len(r.held)
}

func (r *Reader) release(layout Layout) error {
	r.layout = layout
	for _, held := range r.held {
		if err := r.place([]int32{held.token}, held.line); err != nil {
			return err
		}
		if held.blankAfter {
			if err := r.endRun(); err != nil {
				return err
			}
		}
	}
	return nil
}
