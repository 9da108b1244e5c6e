package script

import "regexp"

// A habit is a spelling from Python or elsewhere, looked for on the line where parsing stopped.
type habit struct {
	// fault is a part of the parser's message, where the pattern alone could match good code.
	fault string
	// The caret goes under the first group. Strings are runs of quotes here.
	pattern func() *regexp.Regexp
	// advice may refer to the groups.
	advice string
}

const (
	diceAdvice   = `roll("d6"), chance(1 / 2), pick(list) and draw(pile) are built in`
	globalAdvice = `return the new value, or keep it in a dict, as in hero["hp"] -= 1`
	assertAdvice = `there is no assert; write: if not condition: fail("why")`
	powerAdvice  = "write x * x, or 1 << n for a power of two, or multiply in a loop"
	setAdvice    = "there are no sets; use a list such as [1, 2], or the keys of a dict"
	loadAdvice   = "a game is one file, and loads no other; copy in what it needs"
	reserved     = `as|async|await|class|del|except|finally|from|global|import|is|lambda|load|nonlocal|pass|raise|try|with|yield`
)

// The first habit that matches is the one reported.
var habits = []habit{
	{"", pattern(`(?:^|[^\pL\w])(` + reserved + `)\s*[-+]?=(?:[^=]|$)`), "$1 is a reserved word; choose another name, such as ${1}_"},
	{"", pattern(`^\s*(import|from)\s+(?:random|numpy|secrets)\b`), "a game needs no import: " + diceAdvice},
	{"", pattern(`^\s*(import|from)\s`), "a game has no imports; numbers are exact already, and " + diceAdvice},
	{"", pattern(`^\s*(load)\b`), loadAdvice},
	{"", pattern(`\b(global|nonlocal)\s+\pL`), "there is no $1, and a function cannot assign a variable outside it; " + globalAdvice},
	{"", pattern(`^\s*(class)\s`), `there are no classes; use a dict, as in hero = {"hp": 10}`},
	{"", pattern(`^\s*(try|except|finally)\b`), "there is no $1; test first, with if or with dict.get(key, default)"},
	{"", pattern(`\b(raise)\b`), `there is no raise; write end("outcome"), or fail("why") for a fault`},
	{"", pattern(`\b(del)\s+([\w.]+)\[([^\[\]]+)\]`), "there is no del; write $2.pop($3)"},
	{"", pattern(`\b(del)\s`), "there is no del; write things.pop(key), and leave a variable as it is"},
	{"", pattern(`\b(yield)\b`), "there is no yield; return a list"},
	{"", pattern(`(?:^|:)\s*(assert)\s`), assertAdvice},
	{"", pattern(`^\s*(match|switch)\s+[\w(].*[:{]\s*$`), "there is no $1; use if and elif"},
	{"", pattern(`^\s*(else\s+if|elseif|elsif)\b`), `write elif for "$1"`},
	{"", pattern(`^\s*(else)\s+[^\s:{].*:\s*$`), "else takes no condition; write elif"},
	{"got else", pattern(`^\s*(else)\s*:`), "this else follows no if at its indentation; a loop has no else, so set a variable before the break, and test it after the loop"},
	{"got elif", pattern(`^\s*(elif)\b`), "this elif follows no if at its indentation"},
	{"", pattern(`(?:^|:)\s*(print|end)\s+([\w"].*?)\s*$`), "$1 needs brackets: $1($2)"},
	{"", pattern(`^\s*(with)\s`), "there is no with, and a game cannot read or write files"},
	{"", pattern(`^\s*(If|Elif|Else|While|For|Def|Return|IF|ELIF|ELSE|WHILE|FOR)\b[^=]`), "write $1 in lower case"},
	{"", pattern(`\b(is\s+not)\b`), `write != for "is not"`},
	{"", pattern(`\b(is)\b`), `write == for "is"`},
	{"", pattern(`\b([fF]r?)"`), `there are no f-strings; write "hp %s" % hp, or "hp {}".format(hp), or print("hp", hp)`},
	{"", pattern(`(?:^|[^\w.])(\d+[dD](?:\d+|%|F)\w*)`), `dice go in quotes: roll("$1")`},
	{"", pattern(`(&&)`), `write "and" for &&`},
	{"", pattern(`(\|\|)`), `write "or" for ||`},
	{"", pattern(`(===|!==|<>|=>|=<)`), "there is no $1; the comparisons are ==, !=, <, <=, > and >="},
	{"'!'", pattern(`(!)(?:[^=]|$)`), `write "not" for !`},
	{"", pattern(`(?:[\w)\]])\s*(\*\*)`), "there is no **; " + powerAdvice},
	{"", pattern(`[\w\]](\+\+)\s*(?:$|[;)])`), "there is no ++; write += 1"},
	{"", pattern(`[\w\]](--)\s*(?:$|[;)])`), "there is no --; write -= 1"},
	{"", pattern(`(:=)`), "there is no :=; assign on a line of its own"},
	{"", pattern(`^\s*(//|/\*)`), "a comment starts with #"},
	{"", pattern(`(?:^|[^\w.])([\d.]+)\s*%\s*(?:$|[,:)\]}<>*/]|(?:and|or|if|else)\b)`), "% gives a remainder; write $1 / 100 for a percentage"},
	{"", pattern(`\b(\d+(?:_\d+)+)`), "write $1 without underscores"},
	{"literal", pattern(`(?:^|[^\w.])(0+([1-9]\d*))\b`), "a number does not start with 0; write $2"},
	{"does not associate", pattern(`[\w.]+\s*([<>]=?|[=!]=)\s*([\w.]+)\s*([<>]=?|[=!]=)`), "comparisons do not chain; write a $1 $2 and $2 $3 c"},
	{"does not associate", pattern(`([<>]=?|[=!]=|\bin\b)`), "comparisons do not chain; write a < b and b < c"},
	{"got '='", pattern(`^\s*(?:if|elif|while)\b.*?[^=!<>](=)(?:[^=]|$)`), "= assigns; write == to compare"},
	{"got '='", pattern(`^[^=]*=\s*[\w.]+\s*(=)[^=]`), "assign one name at a time, or write == to compare"},
	{"", pattern(`^\s*def\s.*?(->|\w:\s*\w+\s*[,)=])`), "there are no type hints; leave this one out"},
	{"got ':'", pattern(`^\s*\w+(:)\s*[\w\[\], ]+=`), "there are no type hints; leave this one out"},
	{"got ':'", pattern(`^(\w+):`), "a game file is written in Starlark, not YAML; assign with =, as in GOAL = 100"},
	{"got for", pattern(`\(.*\b(for)\b`), "a generator needs square brackets, as in sum([x for x in things])"},
	{"want ':'", pattern(`(?:[=(,]|\bin|\breturn)\s*(\{)[^:{}]+(?:[,}]|\bfor\b)`), setAdvice},
	{"want ':'", pattern(`^\s*(?:if|elif|else|while|for|def)\b.*(\{|\bthen|\bdo)\s*$`), `a block starts with a colon, not "$1", and is indented`},
	{"got identifier", pattern(`(?:^|[^\w.])(\d+)([\pL_]\w*)`), "an operator is missing, as in $1 * $2; a name cannot start with a digit"},
	{"", pattern(`^\s*(var|let|const|int|function|func|fn)\s+\w+\s*[=(]`), `there is no "$1"; write name = value, or def name():`},
}

// strayLetters are what word processors and other keyboards put into code.
var strayLetters = []struct{ letters, advice string }{
	{"“”„«»‘’`´", `use straight quotes, " or '`},
	{"\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", "it only looks like a space, so type a plain one"},
	{"\u200b\u200c\u200d\u2060\ufeff\u00ad", "it is invisible, so type the line again"},
	{"−–—", "write -"},
	{"×·", "write *"},
	{"÷", "write /"},
	{"≤", "write <="},
	{"≥", "write >="},
	{"≠", "write !="},
	{"?", "a choice of values is written: a if condition else b"},
}

// foreignNames has the advice for a name that is not defined, or for module.name.
var foreignNames = map[string]string{
	"true": "write True", "false": "write False", "TRUE": "write True", "FALSE": "write False",
	"null": "write None", "nil": "write None", "none": "write None", "NULL": "write None",

	"random":           diceAdvice,
	"random.randint":   `write roll("d6") for a number from 1 to 6, or pick(range(low, high + 1))`,
	"random.randrange": "write pick(range(low, high))",
	"random.choice":    "write pick(things)",
	"random.choices":   "write pick({thing: weight})",
	"random.random":    "write chance(p) for random.random() < p",
	"random.uniform":   "every chance is over whole cases, so write chance(p) or pick(range(low, high))",
	"random.shuffle":   "leave the pile in order, and take each card with draw(pile)",
	"random.sample":    "write [draw(pile) for _ in range(n)]",

	"math":       "use + - * / // %, abs, min and max",
	"math.floor": "write x // 1",
	"math.ceil":  "write -(-x // 1)",
	"math.pow":   powerAdvice,
	"math.sqrt":  "numbers are exact fractions, so compare squares",
	"math.inf":   "use None or a large number",
	"round":      "write (x + 1 / 2) // 1, which rounds a half up",
	"divmod":     "write a // b and a % b",
	"Fraction":   "1 / 3 is exact already",

	"exit": `write end("outcome")`, "quit": `write end("outcome")`, "sys.exit": `write end("outcome")`,
	"input":      `write choose("a", "b") for a player's choice, or make it a rule in capitals`,
	"open":       "a game cannot read or write files",
	"assert":     assertAdvice,
	"__name__":   `leave out the test of __name__, since the file runs from top to bottom`,
	"isinstance": `write type(x) == "int"`,
	"map":        "write [f(x) for x in things]",
	"filter":     "write [x for x in things if test(x)]",
	"xrange":     "write range",
	"set":        setAdvice, "frozenset": setAdvice,
	"bytes":   "use a string",
	"dir":     "a game cannot look into its values",
	"getattr": "use a dict: things.get(key)",
	"hasattr": "use a dict: key in things",
}
