package document

import (
	"encoding/csv"
	"io"

	"fates/internal/prose"
)

func (d *Document) writeCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	err := out.Write([]string{"variant", "name", "value", "lower", "upper", "exact"})
	d.eachRecord(func(r record) {
		if err == nil {
			n := d.numberOf(r, prose.Inert)
			err = out.Write([]string{prose.Inert(r.variant), prose.Inert(r.name), n.Value, n.Lower, n.Upper, n.Exact})
		}
	})
	out.Flush()
	return out.Error()
}

func (d *Document) eachRecord(visit func(record)) {
	for _, r := range d.records {
		visit(r)
	}
	if d.moreRecords != nil {
		d.moreRecords(visit)
	}
}

// numberOf writes a record's number, or else its text as made safe for the format.
func (d *Document) numberOf(r record, safe func(string) string) jsonNumber {
	switch {
	case r.text != "":
		return jsonNumber{Value: safe(r.text)}
	case d.exactData:
		return d.precision.withFractions().number(r.number)
	}
	return d.precision.number(r.number)
}
