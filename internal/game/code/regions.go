package code

import "slices"

// span is the instructions from start up to end.
type span struct{ start, end int }

// findRegions gives each test the shortest span around it that a run can leave only at its end.
// The search stops early at an effect, since a test that decides one is needed wherever the span ends.
func (a *analysis) findRegions() {
	a.regions = make([]span, len(a.Code))
	for pc := int(a.Begin); pc < len(a.Code); pc++ {
		if op := a.Code[pc].Op; op != Branch && op != Next {
			continue
		}
		region, seen := span{pc, pc + 1}, span{pc, pc}
		for seen != region {
			var in *Instruction
			if seen.end < region.end {
				in, seen.end = &a.Code[seen.end], seen.end+1
			} else {
				in, seen.start = &a.Code[seen.start-1], seen.start-1
			}
			if a.isEffect(in) {
				break
			}
			if in.jumps() {
				region = span{min(region.start, int(in.Target)), max(region.end, int(in.Target))}
			}
		}
		a.regions[pc] = region
	}
}

// markIdle lets a run pass over the tests that decide nothing that matters.
func (a *analysis) markIdle() {
	for pc, region := range a.regions {
		if region.end == 0 || a.isNeeded[pc] {
			continue
		}
		idle := &Region{End: int32(region.end), IsQuiet: a.Code[pc].isQuiet && !a.Request.Prints}
		for i := region.start; i < region.end; i++ {
			for _, register := range append(slices.Clip(a.Code[i].writes()), a.Code[i].changes()) {
				if LevelIn(a.Live[region.end], register) != Unused && !slices.Contains(idle.Writes, register) {
					idle.Writes = append(idle.Writes, register)
				}
			}
		}
		a.Code[pc].Idle = idle
	}
}
