package deck

// stories are what the presets' cards do at the table, beyond what their fields say.
var stories = map[string]string{
	"Balance": "your alignment turns to its opposite",
	"Comet":   "you gain a level if you win your next fight alone",
	"Donjon":  "you are imprisoned beyond reach",
	"Euryale": "you are cursed with -2 to saving throws",
	"Flames":  "a devil becomes your enemy",
	"Fool":    "you lose 10,000 XP",
	"Gem":     "you gain 50,000 gold pieces in jewels",
	"Key":     "you gain a rare magic weapon",
	"Knight":  "you gain a fighter of 4th level as a follower",
	"Rogue":   "a non-player character becomes your enemy",
	"Ruin":    "you lose your wealth, but not your magic items",
	"Skull":   "an avatar of death attacks you",
	"Sun":     "you gain 50,000 XP and a wondrous item",
	"Talons":  "you lose all your magic items",
	"Throne":  "you gain a keep, once you clear it of monsters",
	"Vizier":  "you may ask one question and learn its true answer",
	"Void":    "your soul is trapped far away",
}

// Story is what a card does at the table beyond its fields, as in "you gain a rare magic weapon".
// It is empty unless the card comes from a preset, and no file or setting has given it another Meaning.
func (c *Card) Story() string { return c.story }
