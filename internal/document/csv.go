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
	if err := out.Write([]string{"variant", "name", "value", "lower", "upper", "exact"}); err != nil {
		return err
	}
	for _, r := range d.records {
		n := jsonNumber{Value: prose.Inert(r.text)}
		if r.text == "" {
			n = precision.number(r.number)
		}
		if err := out.Write([]string{prose.Inert(r.variant), prose.Inert(r.name), n.Value, n.Lower, n.Upper, n.Exact}); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
