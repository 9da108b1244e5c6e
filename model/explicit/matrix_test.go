package explicit

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"fates/model"
	"fates/model/input"
	"fates/model/prism"
)

func readMatrix(name, text string, options MatrixOptions) (*prism.Listing, error) {
	return ReadMatrix(memory{name: text}.folder().FS, name, options)
}

// cellsOf gives each row as "from: to=chance ...", or else the error.
func cellsOf(l *prism.Listing, err error) string {
	if err != nil {
		return err.Error()
	}
	rows := make([]string, l.States)
	for state := range rows {
		rows[state] = l.StateName(state) + ":"
		for _, edge := range l.Row(state) {
			rows[state] += fmt.Sprintf(" %s=%s", l.StateName(int(edge.To)), l.Value(edge.Chance).RatString())
		}
	}
	return strings.Join(rows, "; ")
}

const (
	named    = "a: a=1/4 b=3/4; b: b=1/2 c=1/2; c: a=1"
	fromOne  = "1: 1=1/4 2=3/4; 2: 2=1/2 3=1/2; 3: 1=1"
	fromZero = "0: 0=1/4 1=3/4; 1: 1=1/2 2=1/2; 2: 0=1"
)

func TestAMatrixAsPeopleSaveIt(t *testing.T) {
	for text, want := range map[string]string{
		",a,b,c\na,0.25,0.75,0\nb,0,0.5,0.5\nc,1,0,0\n":                                             named,
		"\ufeffsep=;\r\nMoves, by day;;;\r\n;;;\r\nx;a;b;c\r\na;25%;75 %;\r\nb;;0,5;1/2\r\nc;1,000": named,
		"\t\t\n\t\tA\tB\tC\r\ta\t¼\t¾\r\tb\t\t.5\t.5\r\tc\t1\r\r\tSource:\tours\r":                  named,
		"Year,2024\nto,c,a,b\na,,1/4,3/4\nb,\"0,5\",,\"0,5\"\nc,,1,\nA note\n":                      named,
		"a,b,c\n.25,.75,\n,.5,.5\n1,,\n":                                                            named,
		"# a,b,c\n2.5e-01,7.5e-01,0.0e+00\n0,5e-1,5E-1\n1,0,0\n":                                    named,
		"a, 0.25, 0.75, 0\nb, 0, 0.5, 0.5\nc, 1, 0, 0,,\n":                                          named,
		"\"a\" \"b\" \"c\"\n\"a\" 0.25 0.75 0\n\"b\"  0   0.5 0.5\n\"c\" 1 0 0\n":                   named,
		"\"\",V1,V2,V3\na,.25,.75,0\nb,0,.5,.5\nc,1,0,0":                                            named,
		",a,b,c\n0,.25,.75,0\n1,0,.5,.5\n2,1,0,0":                                                   named,
		",a,b,c,Total\na,.25,.75,,1\nb,,.5,.5,1\nc,1,,,1\nTotal,1.25,1.25,.5,3":                     named,
		",a,b,c,Remarks\na,.25,.75,,guessed\nb,,.5,.5,\nc,1,,,":                                     named,
		"c,b,a,\n0,.75,.25,a\n.5,.5,0,b\n0,0,1,c":                                                   named,
		"from,to,probability\na,a,1/4\na,b,3/4\nb,b,.5\nb,c,.5\nc,a,1\nc,c,0\n":                     named,
		"Title\n\nP;Source;Target;Note\n0,25;a;a;x\n75%;a;b\n0,5;b;b\n0,5;b;c\n1;c;a\nThe end":      named,
		"Von\tNach\tWert\na\ta\t.25\nA\tb\t.75\nb\tb\t.5\nb\tC\t.5\nc\ta\t1":                        strings.ReplaceAll(named, "c", "C"),
		"a,a,.25\na,b,.75\nb,b,.5\nb,c,.5\nc,a,1":                                                   named,
		",from,to,p\n0,1,1,.25\n1,1,2,.75\n2,2,2,.5\n3,2,3,.5\n4,3,1,1":                             fromOne,
		"i,j,x\n1,1,.25\n1,2,.75\n2,2,.5\n2,3,.5\n3,1,1":                                            fromOne,
		".25,.75,0\n0,.5,.5\n1,0,0\n":                                                               fromOne,
		"A title, with a comma\n,,.25,.75,\n,,,.5,.5\n,,1,,\n":                                      fromOne,
		"0,25;0,75;0\n0;0,5;0,5\n1;0;0":                                                             fromOne,
		"1,2,3\n.25,.75,0\n0,.5,.5\n1,0,0":                                                          fromOne,
		"1,.25,.75,0\n2,0,.5,.5\n3,1,0,0":                                                           fromOne,
		",0,1,2\n0,.25,.75,0\n1,0,.5,.5\n2,1,0,0":                                                   fromZero,
		"0,1,2\n.25,.75,0\n0,.5,.5\n1,0,0":                                                          fromZero,
		",,To\n,,a,b,c\nFrom,a,.25,.75,\n,b,,.5,.5\n,c,1,,":                                         named,
		",a,b,c,Check\na,.25,.75,,1\nb,,.5,.5,1\nc,1,,,1":                                           named,
		"next_state,state,prob\na,a,.25\nb,a,.75\nb,b,.5\nc,b,.5\na,c,1":                            named,
		"0,25 0,75 0\n0 0,5 0,5\n1 0 0":                                                             fromOne,
		"1,1,.25\n1,2,.75\n2,2,.5\n2,3,.5\n3,1,1":                                                   fromOne,
		"from,to,p\n1,1.0,.25\n1,2.0,.75\n2,2.0,.5\n2,3.0,.5\n3,1.0,1":                              "1: 1=1/4 2.0=3/4; 2.0: 2.0=1/2 3.0=1/2; 3.0: 1=1",
		"from,1.0,2.0,3.0\n1,.25,.75,0\n2,0,.5,.5\n3,1,0,0":                                         fromOne,
		",Very.good,Bad\nVery good,0.999987654,1.23E-05\nBad,0,1":                                   "Very good: Very good=166664609/166666659 Bad=2050/166666659; Bad: Bad=1",
		",0,1\n0,.5,.5\n1,1,0":                                                                      "0: 0=1/2 1=1/2; 1: 0=1",
		",0,1\n0,.5,.5\n1,0,0":                                                                      "1: 3=1; 2: 2=1/2 3=1/2; 3: 1=1",
		",1\n,1":                                                                                    "1: 2=1; 2: 2=1",
		"1":                                                                                         "1: 1=1",
		",only\nonly,100%":                                                                          "only: only=1",
		",Well,Total\nWell,.5,.5\nTotal,0,1":                                                        "Well: Well=1/2 Total=1/2; Total: Total=1",
		",AA,aa\nAA,.5,.5\naa,0,1":                                                                  "AA: AA=1/2 aa=1/2; aa: aa=1",
		",'=x,0,2+\n'=x,.33,.33,.33\n0,,1,\n2+,,,1":                                                 "=x: =x=1/3 0=1/3 2+=1/3; 0: 0=1; 2+: 2+=1",
		"from,to,p\nx,y,1/2\nx,y,1/2\ny,y,1":                                                        "x: y=1; y: y=1",
	} {
		if got := cellsOf(readMatrix("m.csv", text, MatrixOptions{})); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestAGuessAtTheLayoutIsWarnedOf(t *testing.T) {
	for text, want := range map[string]string{
		"id,from,to\n1,a,b\n2,b,a":          `from "from" to "to", with the chance or weight "id"`,
		"nach,von,p\na,b,1\nb,a,1":          `from "nach" to "von"`,
		"to\\from,a,b\na,0,1\nb,1,0":        `may mean that the columns are "from"`,
		",a,b,Dead\na,9,1,<5\nb,5,5,<5":     "m.csv:1:4: this column has no number",
		",a,b,Sum\na,9,1,10\nb,5,5,10":      "m.csv:2:4: this column has the sums",
		"from,to,probability\na,b,1\nb,A,1": "letter case",
	} {
		listing, err := readMatrix("m.csv", text, MatrixOptions{Normalize: true})
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if len(listing.Warnings) != 1 || !strings.Contains(listing.Warnings[0], want) {
			t.Errorf("%q: got %q; want %q", text, listing.Warnings, want)
		}
	}
}

func TestMatrixMarketFiles(t *testing.T) {
	const banner = "%%MatrixMarket matrix "
	for text, want := range map[string]string{
		banner + "coordinate real general\n% a note\n3 3 5\n3 1 1\n1 2 .75\n1 1 .25\n2 2 5e-1\n2 3 1/2\n": fromOne,
		banner + "array real general\n3 3\n.25\n0\n1\n.75\n.5\n0\n0\n.5\n0\n":                             fromOne,
		banner + "array real symmetric\n2 2\n.25\n.75\n.25\n":                                             "1: 1=1/4 2=3/4; 2: 1=3/4 2=1/4",
		banner + "coordinate pattern symmetric\n2 2 1\n2 1\n":                                             "1: 2=1; 2: 1=1",
		banner + "coordinate complex general\n1 1 1\n1 1 1 0\n":                                           `m.mtx:2: the file is declared "complex"`,
		banner + "coordinate real general\n2 3 1\n":                                                       "m.mtx:2: the matrix is not square",
		banner + "coordinate real general\n2 2 3\n1 1 1\n2 2 1\n":                                         "m.mtx:4: the header gives 3 entries",
		banner + "coordinate real general\n2 2 2\n0 0 1\n1 1 1\n":                                         "m.mtx:3: there is no state 0",
		banner + "coordinate real general\n2 2 2\n1 1 1\n2 2 -1\n":                                        "m.mtx:4: the cell in row 2 and column 2: -1 is negative",
		banner + "coordinate real general\n40000000 40000000 1\n1 1 1\n":                                  "m.mtx:3: the matrix has 40000000 rows, and entries for at most 1 of them",
	} {
		if got := cellsOf(readMatrix("m.mtx", text, MatrixOptions{})); !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestColumnsAndCounts(t *testing.T) {
	for _, c := range []struct {
		text    string
		options MatrixOptions
		want    string
	}{
		{",a,b,c\na,.25,0,1\nb,.75,.5,0\nc,0,.5,0", MatrixOptions{Transpose: true}, named},
		{",a,b,c\na,1,3,0\nb,0,20,20\nc,7,0,0", MatrixOptions{Normalize: true}, named},
		{",a,b,c,Grand Total\na,1,3,,4\nb,,2,2,4\nc,7,,,7\nGrand Total,8,5,2,15", MatrixOptions{Normalize: true}, named},
		{",A,B,All\nA,1,1,2\nB,1,3,4\nAll,0,0,5", MatrixOptions{Normalize: true}, "A: A=1/4 B=1/4 All=1/2; B: A=1/8 B=3/8 All=1/2; All: All=1"},
		{",A,B,All\nA,1,1,2\nB,1,3,4\nAll,3,1,4", MatrixOptions{Normalize: true}, "A: A=1/4 B=1/4 All=1/2; B: A=1/8 B=3/8 All=1/2; All: A=3/8 B=1/8 All=1/2"},
		{"from,1,2,All\n1,1,1,2\n2,1,3,4\nAll,2,4,6", MatrixOptions{Normalize: true}, "1: 1=1/2 2=1/2; 2: 1=1/4 2=3/4"},
		{"from,1,2,Sum\n1,1,1,2\n2,1,3,4", MatrixOptions{Normalize: true}, "1: 1=1/2 2=1/2; 2: 1=1/4 2=3/4"},
		{"1.000\t500\n1\t1", MatrixOptions{Normalize: true}, `m.csv:1:1: the cell A1, in the row "1" and the column "1": "1.000" is ambiguous`},
		{"von,A,B,Gesamt\nA,9,1,10\nB,5,5,10\nGesamt,14,6,20", MatrixOptions{Normalize: true}, "A: A=9/10 B=1/10; B: A=1/2 B=1/2"},
		{"9,1,10\n5,5,10\n14,6,20", MatrixOptions{Normalize: true}, "1: 1=9/10 2=1/10; 2: 1=1/2 2=1/2"},
		{",1,2\n0,5,3\n1,2,5", MatrixOptions{Normalize: true}, `m.csv:1:3: the column "2", in the cell C1, has no row of that name`},
		{"1,0,7\n3,2,0\n0,2,0", MatrixOptions{Transpose: true, Normalize: true}, fromOne},
		{"from,to,count\n1,2,5\n2,1,3\n2,2,1", MatrixOptions{Normalize: true}, "1: 2=1; 2: 1=3/4 2=1/4"},
		{"x,y,z\n1,2,3\n2,3,1\n3,1,2", MatrixOptions{Normalize: true}, "m.csv: this has two readings: as a table whose first row is names, and as a list of edges"},
		{",5,3\n5,,2\n3,2,", MatrixOptions{Normalize: true}, "m.csv: this has two readings: as a table whose first row and column are names, and as a table with no names"},
		{"5,3,2\n1,4,5", MatrixOptions{Normalize: true}, "m.csv:1:3: the matrix is not square"},
		{"\"1,200\",3\n1,1", MatrixOptions{Normalize: true}, `m.csv:1:1: the cell A1, in the row "1" and the column "1": "1,200" is ambiguous`},
		{"1.200;3\n1;1", MatrixOptions{Normalize: true}, `m.csv:1:1: the cell A1, in the row "1" and the column "1": "1.200" is ambiguous`},
		{",a,b\na,.9,.1\nb,.5,.5", MatrixOptions{Transpose: true}, `m.csv: the column "a" sums to 1.4, not 1; the rows do sum to 1, so leave out Transpose`},
	} {
		if got := cellsOf(readMatrix("m.csv", c.text, c.options)); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestABadMatrixIsRefusedAtItsCell(t *testing.T) {
	for text, want := range map[string]string{
		",a,b\na,.5,.5\nb,1.5,-.5":                       `m.csv:3:3: the cell C3, in the row "b" and the column "b": -.5 is negative`,
		",a,b\na,.5,half\nb,1,0":                         `m.csv:2:3: the cell C2, in the row "a" and the column "b": "half" is not a number`,
		",a,b\na,n/a,n/a\nb,1,0":                         `m.csv:2:2: the cell B2, in the row "a" and the column "a": "n/a" is not a number`,
		",a,b\na,.5,.5\nb,?,?":                           `m.csv:3:2: the cell B3, in the row "b" and the column "a": "?" is not a number`,
		"x,.5\n.5,.5":                                    `m.csv:1:1: the cell A1, in the row "1" and the column "1": "x" is not a number`,
		"from,to,p\na,b,?\nb,a,1":                        `m.csv:2:3: the cell C2, in the row "a" and the column "b": "?" is not a number`,
		",a,a\na,.5,.5\nb,1,0":                           `m.csv:1:3: the cell C1 repeats the name "a" of B1`,
		",a,b\na,.5,.5\na,1,0":                           `m.csv:3:1: the cell A3 repeats the name "a" of A2`,
		",a,b\na,.5,.5\n,1,0":                            "m.csv:3:1: the cell A3 has no name, though the others beside it have",
		",Sun,Rian\nSun,.5,.5\nRain,1,0":                 `m.csv:1:3: the column "Rian", in the cell C1, has no row of that name; did you mean "Rain"?`,
		",a,b,c\na,.5,.5,0\nb,1,0,0":                     `m.csv:1:4: the matrix is not square: it has 2 rows and 3 columns, and the column "c" has no row`,
		",a,b\na,.5,.5\nb,1,0\nc,1,0":                    "m.csv:4: the matrix is not square: it has 3 rows and 2 columns",
		",a,b\na,.5,.25,.25\nb,1,0":                      "m.csv:2:4: the matrix is not square: it has 2 rows and 3 columns",
		".5,.5,0\n0,.5,.5":                               "m.csv:1:3: the matrix is not square: it has 2 rows and 3 columns",
		".3,.7\n.5,.5\n1,0":                              "m.csv:3: the matrix is not square: it has 3 rows and 2 columns",
		"0,1\n.5,.5\n1,0":                                "m.csv:3: the matrix is not square: it has 3 rows and 2 columns; if the first row is names, write them in words",
		"a,0,1\nb,.5,.5\nc,1,0":                          `m.csv:1:1: the cell A1, in the row "1" and the column "1": "a" is not a number`,
		"1,1,.5\n1,2,.5\n2,1,.5\n2,2,.4":                 "m.csv:4: the matrix is not square: it has 4 rows and 3 columns; a list of edges has the header from,to,probability",
		"from,1,2,3\n0,.5,.3,.2\n1,.2,.5,.3\n2,.1,.4,.5": `m.csv:1:4: the column "3", in the cell D1, has no row of that name; choose from 0`,
		"  A B\nA .5 .5\nB     1":                        "m.csv:3: this row is short, and spaces do not show which of its cells are empty; write 0 in them",
		",A,B\nA,90,50\nB,10,50":                         `m.csv:2: the row "A" sums to 140, not 1; the columns sum to 100, so if each is the state that a step is from, give Transpose and Normalize`,
		"0,5,0,5\n0,2,0,8":                               "m.csv:1:4: the matrix is not square: it has 2 rows and 4 columns; if the commas are decimal marks too, save it with semicolons",
		",a,b\na,.5,.4\nb,1,0":                           `m.csv:2: the row "a" sums to 0.9, not 1`,
		",a,b\na,.9,.5\nb,.1,.5":                         `m.csv:2: the row "a" sums to 1.4, not 1; the columns do sum to 1, so if each is the state that a step is from, give Transpose`,
		",a,b\na,12,3\nb,4,5":                            `m.csv:2: the row "a" sums to 15, not 1; if the cells are counts or percentages, give Normalize`,
		"from,to,p\nSunny,Suny,1":                        `m.csv:2: the row "Suny" sums to 0, not 1 (is it Sunny, misspelt?); a state that is never left needs the chance 1 to itself`,
		"from,to,p\na,a,0,5\na,b,0,5":                    "m.csv:2:4: this cell is past the last column; a name or a number with ',' in it needs quotes",
		"from,to,p\na,a,.5\n,b,.5\nb,b,1":                "m.csv:3: an edge needs the state that it is from, and the one that it leads to",
		"PK\x03\x04\x00\x00xl/workbook.xml":              "m.csv: this is not a text file; if it is a workbook, save its sheet as CSV",
		"\n \n":                                          "m.csv: the file is empty",
	} {
		if got := cellsOf(readMatrix("m.csv", text, MatrixOptions{})); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

// Past the first 65,536, its decimals are kept as multiples.
func TestADenseMatrixIsReadExactly(t *testing.T) {
	const size = 300
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	var last []string
	for range size {
		weights, sum := make([]float64, size), 0.0
		for i := range weights {
			weights[i] = random.ExpFloat64()
			sum += weights[i]
		}
		last = nil
		for i, weight := range weights {
			last = append(last, fmt.Sprintf([]string{"%.18e", "%.17g", "%.22e"}[i%3], weight/sum))
		}
		text.WriteString(strings.Join(last, ",") + "\n")
	}
	listing, err := readMatrix("m.csv", text.String(), MatrixOptions{})
	if err != nil || len(listing.Warnings) != 1 {
		t.Fatal(err, listing)
	}
	chain, err := model.Build(t.Context(), listing.Model(nil), model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	cells, sum, fractions, multiples := make([]*big.Rat, size), new(big.Rat), chain.Fractions(), 0
	for i, cell := range last {
		cells[i], _ = new(big.Rat).SetString(cell)
		sum.Add(sum, cells[i])
	}
	for _, edge := range chain.Row(size - 1) {
		if want := new(big.Rat).Quo(cells[edge.To], sum); fractions.Rat(edge.Chance).Cmp(want) != 0 {
			t.Fatalf("cell %d is %v; want %v", edge.To, fractions.Rat(edge.Chance), want)
		}
		if _, times := fractions.Factors(edge.Chance); times > 1 {
			multiples++
		}
	}
	if multiples != 2*size/3 {
		t.Errorf("%d cells are multiples", multiples)
	}
}

func TestAMatrixIsWrittenAsItReadsBack(t *testing.T) {
	var ring strings.Builder
	for state := range 200 {
		fmt.Fprintf(&ring, "s%d,s%d,1\n", state, (state+1)%200)
	}
	for _, text := range []string{",\"a,\"\"b\",=c,7\n\"a,\"\"b\",1/3,1/3,1/3\n=c,,1,\n7,.1,,.9", "x,y,1/2\nx,y,1/2\ny,y,1", ".5,.5\n0,1", ",0,1\n0,1,0\n1,1,0", ring.String()} {
		listing, err := readMatrix("m.csv", text, MatrixOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"out.csv", "out.tsv"} {
			files, _, _ := export(memory{}.folder().Has, listing, name, true)
			var written strings.Builder
			if err := files[0].Write(&written); err != nil || strings.Contains(written.String(), "\n=") {
				t.Fatalf("%v in %s", err, written.String())
			}
			if got, want := cellsOf(readMatrix(name, written.String(), MatrixOptions{})), cellsOf(listing, nil); got != want {
				t.Errorf("%s reads back as %s; want %s", written.String(), got, want)
			}
		}
	}
}

func FuzzMatrix(f *testing.F) {
	for _, seed := range []string{
		",a,b,Total\na,.5,.5,1\nb,1,0,1\nTotal,1.5,.5,2", "title\nfrom;to;p\na;b;1\nb;b;100%\nnote", "b,a,\n0,1,a\n1,0,b", "0\t1\n1\t0",
		"%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0", "2 2 2\n1 2 1\n2 1 1",
	} {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(7))
	}
	f.Fuzz(func(t *testing.T, text string, flags uint8) {
		listing, err := readMatrix([]string{"m.csv", "m.mtx"}[flags&1], text, MatrixOptions{flags&2 != 0, flags&4 != 0})
		if err == nil {
			_, err = model.Build(t.Context(), listing.Model(nil), model.Limits{})
		}
		if err != nil && !errors.As(err, new(*input.Error)) && !model.IsLimit(err) {
			t.Errorf("%q: %v", text, err)
		}
	})
}
