package document

import (
	"encoding/csv"
	"io"

	"fates/internal/prose"
)

func (d *Document) writeCSV(w io.Writer) error {
	precision := d.precision
	if d.exactData {
		precision = precision.withFractions()
	}
	out := csv.NewWriter(w)
	err := out.Write([]string{"variant", "name", "value", "lower", "upper", "exact"})
	write := func(r record) {
		if err != nil {
			return
		}
		n := jsonNumber{Value: prose.Inert(r.text)}
		if r.text == "" {
			n = precision.number(r.number)
		}
		err = out.Write([]string{prose.Inert(r.variant), prose.Inert(r.name), n.Value, n.Lower, n.Upper, n.Exact})
	}
	for _, r := range d.records {
		write(r)
	}
	if d.moreRecords != nil {
		d.moreRecords(write)
	}
	out.Flush()
	return out.Error()
}
