package gametest

import "strings"

// A pattern is game text with holes:
//
//	$int     an expression of that sort, and $int~v one that may use the whole number v
//	@int     a variable of that sort, and #int one that may be assigned here
//	&        a new name
//	$block   some statements, and $loop some that may break or continue
//
// Holes that end in the same digit are filled alike. A pattern that starts with ? has an event, and one with ! often faults.
// Lists are seldom empty, and dicts seldom lack the key "a", so that most programs have no fault.
type pattern = string

func patterns(text string) []pattern {
	return strings.Split(strings.NewReplacer(" ¦\n", " ¦ ", "⏎", "\n").Replace(strings.TrimSpace(text)), " ¦ ")
}

// variables are the top-level ones. No pattern reads a tally, a shown or a dead one, unless it names that sort.
var variables = map[string][]string{
	"int": {"a", "b", "c"}, "num": {"q", "r"}, "bool": {"ok"}, "str": {"s"}, "pair": {"t"},
	"list": {"l", "m"}, "grid": {"g"}, "dict": {"d", "e"}, "shelf": {"h"}, "fn": {"fn"}, "table": {"acts"}, "any": {"o"},
	"tally": {"x", "y", "z"}, "shown": {"shown"}, "dead": {"dead"}, "unset": {"u"},
}

// constants need no variables.
var constants = map[string][]pattern{
	"int":   patterns(`0 ¦ 1 ¦ 1 ¦ 2 ¦ 3 ¦ -1`),
	"num":   patterns(`0.5 ¦ (1 / 3) ¦ 2 ¦ -1.5`),
	"bool":  patterns(`True ¦ False`),
	"str":   patterns(`"a" ¦ "b" ¦ "c"`),
	"pair":  patterns(`(0, 1) ¦ (2, 2)`),
	"list":  patterns(`[0] ¦ [1, 2] ¦ [2, 0, 2]`),
	"grid":  patterns(`[[0], [0]] ¦ [[1, 2], [3]] ¦ ([[1]] * 2)`),
	"dict":  patterns(`{"a": 1} ¦ {"a": 2, "b": 1} ¦ {"b": 0, "a": 3}`),
	"shelf": patterns(`{"a": [1], "b": [1]} ¦ {"a": [0, 2]}`),
	"fn":    patterns(`abs ¦ (lambda v: v + 1) ¦ (lambda v: -v)`),
	"table": patterns(`{"a": lambda v: v, "b": lambda v: 2 * v}`),
	"any":   patterns(`None ¦ 1 ¦ True ¦ "1" ¦ ()`),
	"tally": patterns(`0 ¦ 0 ¦ 5 ¦ -0.5`),
	"shown": patterns(`0`),
	"dead":  patterns(`0`),
}

var expressions = map[string][]pattern{
	"int": patterns(`
?roll("d2") ¦ ?roll("d3") ¦ ?roll("2d2-3") ¦ ?roll("d%d" % (1 + $int % 3)) ¦ ?roll("2d2kh1" if $bool else "d2") ¦ ?pick($list) ¦ ?pick($pair) ¦
?pick(range(1 + $int % 3)) ¦ ?pick({0: 0.5, 1: abs($num), 5: 0}) ¦ ?draw($list + [1]) ¦ ?choose(0, $int) ¦ ?choose($list, rival = $bool) ¦
?(draw(@list1) if len(@list1) > 1 else 0) ¦
($int + $int) ¦ ($int - $int) ¦ ($int * $int) ¦ ($int // 2) ¦ ($int % 3) ¦ ($int % -2) ¦ (-$int) ¦ ($int ^ 3 | 4) ¦ ($int << 62) ¦
min($int, $int) ¦ max($int, 0) ¦ abs($int) ¦ int($num) ¦ ($num // 1) ¦ int($bool) ¦ ($int if $bool else $int) ¦ ($int or $int) ¦ ($int and $int) ¦
len($list) ¦ len($dict) ¦ len($str) ¦ sum($list) ¦ max($list) ¦ min($list, key = $fn) ¦ @list[0] ¦ @list[-1] ¦ @list1[$int % len(@list1)] ¦
$pair[$int % 2] ¦ @grid[-1][0] ¦ @dict["a"] ¦ $dict.get($str, $int) ¦ @dict.setdefault($str, 1) ¦ sum($dict.values()) ¦
(@list1.pop() if len(@list1) > 1 else 0) ¦ @list1.index(@list1[-1]) ¦ sum([$bool~v for v in $list]) ¦
$fn($int) ¦ @table.get($str, abs)($int) ¦ @table["a"]($int) ¦ int(@tally) ¦
!(6 // $int) ¦ !$list[$int] ¦ !$dict[$str] ¦ !@list.pop() ¦ !$list.index($int) ¦ !@unset ¦ !(@any + 1) ¦ !roll("d" + str($int)) ¦ !draw(@list)`),
	"num": patterns(`
$int ¦ ($int / 2) ¦ ($num / 3) ¦ ($num + $num) ¦ ($num - $int) ¦ ($num * $num) ¦ ($num % 0.75) ¦ (-$num) ¦ abs($num) ¦ min($num, $int) ¦
sorted([$num, $int, 0.5])[1] ¦ float($int) ¦ ?pick([0.25, $num]) ¦ !(1 / $num)`),
	"bool": patterns(`
?chance(0.5) ¦ ?chance(1 / 3) ¦ ?chance(1 / (1 + abs($num))) ¦ ?chance($int % 3 / 2) ¦ ?(roll("d3") > $int) ¦
($int < $int) ¦ ($int == $int) ¦ (@int > 1) ¦ (@int % 2 == 0) ¦ ($num >= $int) ¦ ($str != $str) ¦ ($list == $list) ¦ ($list < $list) ¦
($pair <= ($int, $num)) ¦ ($dict == $dict) ¦ ($any == $any) ¦ (not $bool) ¦ (not $any) ¦ ($bool and $bool) ¦ ($bool or $bool) ¦ ($int in $list) ¦
($str not in $dict) ¦ ($list in $grid) ¦ ($int in range(2)) ¦ any([$bool~v for v in $list]) ¦ (@tally > 2) ¦ !chance($num) ¦ !($any < 1)`),
	"str": patterns(`
?pick(["a", "b", "a"]) ¦ ?pick({"a": 1, "c": 2}) ¦ ?draw({"b": 1, "a": 1 + $int % 2}) ¦ ?choose("a", $str) ¦
?(draw(@dict1) if min(@dict1.values()) >= 0 and @dict1["a"] > 0 else "c") ¦ ?(pick(@dict1) if min(@dict1.values()) > 0 else "a") ¦
($str + $str) ¦ $str[:1] ¦ $str.upper() ¦ str($any) ¦ ("%s-%d" % ($num, $int)) ¦ "{}".format($list) ¦ "".join($dict.keys()) ¦ list($dict)[-1] ¦
max(@dict1, key = @dict1.get) ¦ ("a" if $bool else "b") ¦ type($any) ¦ !draw(@dict) ¦ !pick(@dict)`),
	"pair": patterns(`($int, $int) ¦ $pair[::-1] ¦ tuple($list * 2)[:2] ¦ max($pair, $pair) ¦ ?tuple(rolls("d2", 2)) ¦ ?pick([$pair, (1, 0)]) ¦ !tuple($list)`),
	"list": patterns(`
?rolls("d2", 2) ¦ ?rolls("d3", 1 + $int % 2) ¦ ?pick($grid) ¦ ?pick([@list, @list]) ¦ ?[roll("d2") + v for v in $pair] ¦
[$int] ¦ [$int, $int] ¦ ($list + $list) ¦ list($list) ¦ $list[:2] ¦ $list[::-1] ¦ ($list[1:] or [1]) ¦ sorted($list) ¦
sorted($list, key = $fn, reverse = $bool) ¦ reversed($list) ¦ list($pair) ¦ $dict.values() ¦ ($list if $bool else $list) ¦ @grid[0] ¦ @grid[$int % 2] ¦
@shelf["a"] ¦ @shelf.get($str, $list) ¦ @shelf.setdefault($str, [0]) ¦ max($grid) ¦ [$int~v for v in $list] ¦ ([v for v in $list if $bool~v] + [0]) ¦
[v * w for v in $pair for w in $list[:2]] ¦ [v - w for v, w in zip($list, $pair)] ¦ ![v for v in $list if $bool~v]`),
	"grid": patterns(`[$list, $list] ¦ [@list, @list] ¦ ([$list] * 2) ¦ list($grid) ¦ $grid[::-1] ¦ sorted($grid) ¦ [[v] for v in $pair] ¦ [list(w) for w in $grid]`),
	"dict": patterns(`
{"a": $int, "b": $int} ¦ {"c": $int, "a": 1} ¦ dict($dict) ¦ dict($dict, b = $int) ¦ ($dict | $dict) ¦ {k: $int~v for k, v in $dict.items()} ¦
dict(sorted($dict.items())) ¦ ($dict if $bool else $dict) ¦ ?pick([@dict, @dict]) ¦ !{"a": 1, $str: 2}`),
	"shelf": patterns(`{"a": $list, "b": $list} ¦ {"b": @list, "a": @list} ¦ dict($shelf) ¦ {k: [v] for k, v in $dict.items()}`),
	"fn":    patterns(`(lambda v: $int~v) ¦ (lambda v: $int~v) ¦ (lambda v, n = $int: v + n) ¦ ($fn if $bool else $fn) ¦ @table["a"] ¦ ?pick([$fn, $fn])`),
	"table": patterns(`{"a": $fn, "b": $fn} ¦ {"a": lambda v: $int~v, "c": lambda v: $int~v}`),
	"any":   patterns(`$int ¦ $num ¦ $bool ¦ $str ¦ $pair ¦ $list ¦ $dict ¦ ($list, $int) ¦ ?pick([None, 0, False, ""]) ¦ ?pick([1, True])`),
}

var statements = patterns(`
#int = $int ¦ #int = $int ¦ #int += $int ¦ #int -= $int ¦ #int *= $int ¦ #int //= 2 ¦ #num = $num ¦ #num += $num ¦ #num /= 2 ¦ #bool = $bool ¦
#str = $str ¦ #str += $str ¦ #pair = $pair ¦ #any = $any ¦ #list = $list ¦ #list = @list ¦ #grid = $grid ¦ #dict = $dict ¦ #dict = @dict ¦
#shelf = $shelf ¦ #fn = $fn ¦ #table = $table ¦ #int, #int = $pair ¦ #int1, #int2 = #int2, #int1 ¦ #list, #list = $grid[:2] ¦
[#int, (#str, @list[0])] = $int, ($str, $int) ¦ #unset = $int ¦ #dead = $any ¦ #dead = @int + 1 ¦ $int ¦
?#int = roll("d3") ¦ ?#int += roll("d2") ¦ ?#bool = chance(0.25) ¦ ?roll("d2") ¦
#list += $list ¦ #list += $pair ¦ #list *= 2 ¦ #dict |= $dict ¦ @list.append($int) ¦ $list.append($int) ¦ @list.extend($list) ¦ @list.insert($int, $int) ¦
@list[0] = $int ¦ @list[-1] += $int ¦ @list1[$int % len(@list1)] -= $int ¦ $list[0] += 1 ¦ @grid[$int % 2][0] += $int ¦ @grid[0] = $list ¦ @grid[1] += [$int] ¦
@grid.append($list) ¦ @dict[$str] = $int ¦ @dict["a"] += $int ¦ @dict.pop("b", None) ¦ @dict1["a"] = @dict1.pop("a") ¦ @dict.update($dict) ¦
@dict1[$str[:1]] = @dict1.get("b", 0) + 1 ¦ @shelf[$str] = $list ¦ @shelf["a"].append($int) ¦ @table[$str] = $fn ¦
& = $int⏎if & in @list1[1:]:⏎  @list1.remove(&) ¦ & = @list.append⏎&($int) ¦ & = $list⏎$block⏎&[0] += 1 ¦
#tally += 1 ¦ #tally += 1 ¦ #tally += $int ¦ #tally -= $num ¦ #tally1 = #tally1 + $int ¦ #tally += @tally ¦ #tally += 2 if $bool else 0 ¦
?#tally += roll("d3") ¦ ?#tally -= 2 * roll("d2") + @int ¦ ?#tally += pick([0.5, -1]) ¦ if $bool:⏎  #tally += $int ¦ #tally = $int ¦ #tally *= 2 ¦
#shown += $int ¦ print(@shown) ¦ print(@tally, @int) ¦ print("%s" % [@list], sep = "") ¦ ?print(roll("d2")) ¦ print(@list.append(1)) ¦
if $bool:⏎  $block ¦ if $bool:⏎  $block ¦ if $bool:⏎  $block⏎else:⏎  $block ¦ if $any:⏎  $block⏎elif $bool:⏎  $block ¦ ?if chance(0.5):⏎  $block ¦
for _ in range(2):⏎  $loop ¦ for _ in range(3):⏎  $loop ¦ for #int in range($int % 3):⏎  $loop ¦ for #int in $list[:3]:⏎  $loop ¦ for #int in $pair:⏎  $loop ¦
for #str, #int in $dict.items()[:2]:⏎  $loop ¦ for #int, #list in enumerate($grid[:2]):⏎  $loop ¦ for #int in @list:⏎  #int += $int ¦
for & in @grid:⏎  &.append($int) ¦ for #str in @dict:⏎  if $bool:⏎    break ¦
& = 0⏎while & < 2 and $bool:⏎  & += 1⏎  $loop ¦ & = 3⏎while True:⏎  & -= 1⏎  if & == 0:⏎    break⏎  $loop ¦
if $bool:⏎  end("won") ¦ if $bool:⏎  end("lost" if $bool else "won") ¦ if $bool:⏎  end("o" + $str) ¦ if $bool:⏎  end() ¦
!if $bool:⏎  fail("no") ¦ !for #int in @list1:⏎  if $bool:⏎    @list.append(0) ¦ !for #str in @dict:⏎  @dict["b"] = 1 ¦ !#int, #int = $list ¦
!@list.remove($int) ¦ !@list.clear() ¦ !@dict.popitem() ¦ !if $bool:⏎  end($str[1:]) ¦ !if @unset:⏎  $block`)

var (
	loopStatements     = patterns(`if $bool:⏎  break ¦ if $bool:⏎  continue`)
	functionStatements = patterns(`if $bool:⏎  return $result`)
)

// A signature is a way to define a function, and the ways to call it. The & stands for its name.
type signature struct {
	header, result pattern
	// locals are its parameters, by sort.
	locals map[string][]string
	calls  map[string][]pattern
}

var signatures = []signature{
	{"&()", "$int", nil, map[string][]pattern{"int": patterns(`&()`)}},
	{"&(p)", "$int", map[string][]string{"int": {"p"}}, map[string][]pattern{"int": patterns(`&($int)`), "fn": patterns(`&`)}},
	{"&(p, w, n = $int)", "$int", map[string][]string{"int": {"p", "n"}, "list": {"w"}},
		map[string][]pattern{"int": patterns(`&($int, $list) ¦ &($int, n = $int, w = $list) ¦ &(*($int, $list, 2))`)}},
	{"&(w, ww = $list)", "$list", map[string][]string{"list": {"w", "ww"}}, map[string][]pattern{"list": patterns(`&($list) ¦ &(@list, @list)`)}},
	{"&(p, *rest)", "sum(rest) + $int", map[string][]string{"int": {"p"}}, map[string][]pattern{"int": patterns(`&($int, $int) ¦ &(*$list)`)}},
	{"&(p = 1, **named)", "$dict", map[string][]string{"int": {"p"}, "dict": {"named"}}, map[string][]pattern{"dict": patterns(`&(a = $int) ¦ &(2, **$dict)`)}},
	{"&(pile, p)", "$int", map[string][]string{"int": {"p"}, "dict": {"pile"}}, map[string][]pattern{"int": patterns(`&($dict, $int)`)}},
	{"&(p, w)", "lambda v: $int~v", map[string][]string{"int": {"p"}, "list": {"w"}}, map[string][]pattern{"fn": patterns(`&($int, $list)`)}},
}
