package validate

// Report is the verdict on a simulator, with its grounds.
type Report struct {
	Model, Source string
	// Seed is that of the bundled simulator, and nil for any other.
	Seed *uint64
	Runs int64
	// UnfinishedRuns are those of the Runs that were cut off, and could have had any outcome.
	UnfinishedRuns int64
	// Alpha is the most often that a right simulator fails.
	Alpha float64
	// Pass says that every run is legal and every check passes.
	Pass bool
	// TooFewRuns says that a Pass is no verdict: even a gross fault could have
	// passed, or the outcomes fit only if the unfinished runs make up the difference.
	TooFewRuns bool

	// Replayed is false if only outcomes were counted.
	Replayed bool
	// Unit is what a replayed run is made of: "card", "line" or "row".
	Unit        string
	IllegalRuns int64
	// Illegal has the first 100.
	Illegal []Illegal
	// Faults groups the illegal runs by kind, the most common first.
	Faults []Fault
	Checks []Check
	// HasHiddenChoices says that some chances are tested only within bounds, which more runs do not narrow.
	HasHiddenChoices bool
	// Sensitivity says, after a pass, how large a fault could have been missed.
	Sensitivity []Sensitivity

	// Searched says that other rules were tried, so that if there are no Explanations, none fits.
	Searched bool
	// Explanations are rules under which the simulator passes, best first.
	Explanations []Explanation
	// HasConstants says that they set constants, as a PRISM model has, and not rules.
	HasConstants bool
	// Departure names the line of a game, or the state, at which failing runs leave the rules most. It may be empty.
	Departure string
	Warnings  []string
}

// Illegal is a run that breaks the rules.
type Illegal struct {
	// Run, Line and Card count from 1. Card is the place in the run, in the Report's Unit.
	Run, Line int64
	Card      int
	Reason    string
	// Text is the run up to that card, with the start of a long one left out. Lines and rows stay apart.
	Text string
}

// Fault is a group of runs that are illegal in the same way.
type Fault struct {
	Kind     string
	Runs     int64
	Shortest Illegal
}

// Check is one statistical test.
type Check struct {
	Name string
	// P is a p-value that allows for all the other checks. It passes if it is above Alpha.
	P    float64
	Pass bool
	// Detail describes what was furthest from its chance.
	Detail string
}

// Sensitivity is the size of fault that would be caught about nine times in ten.
type Sensitivity struct {
	// What is the thing whose chance is off, such as "an outcome".
	What string
	// Size is a rise in the chance or, if Relative, a share of it.
	Size     float64
	Relative bool
}

// Explanation is a change of the rules.
type Explanation struct {
	// Set has each setting as KEY=VALUE.
	Set []string
	// Estimates are for the settings whose value is only a simple fraction that fits.
	Estimates []Estimate
}

// EstimateLevel is how often the interval of an Estimate should hold the true value.
const EstimateLevel = 0.999

// Estimate is a chance or a weight as the runs show it.
type Estimate struct {
	Key              string
	Value, Low, High float64
}

func allPass(checks []Check) bool {
	for _, check := range checks {
		if !check.Pass {
			return false
		}
	}
	return true
}
