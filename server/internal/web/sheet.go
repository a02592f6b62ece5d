package web

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/acesup/acesup/server/internal/protocol"
)

// Excel reads a file as UTF-8 only if it begins with this.
const byteOrderMark = "\ufeff"

// sendSheet answers with a cup's table as CSV. A round that a player missed is an empty cell.
func sendSheet(c *call, cup protocol.CupReport) error {
	head := []string{"Place", "Name", "Points"}
	for i := range cup.Games {
		head = append(head, "Round "+strconv.Itoa(i+1))
	}
	rows := [][]string{append(head, "Cards left")}
	for _, result := range cup.Table {
		row := []string{strconv.Itoa(result.Place), asText(result.Name), strconv.Itoa(result.Points)}
		for _, points := range result.ByRound {
			cell := ""
			if points != nil {
				cell = strconv.Itoa(*points)
			}
			row = append(row, cell)
		}
		rows = append(rows, append(row, strconv.Itoa(result.Left)))
	}
	file := bytes.NewBufferString(byteOrderMark)
	sheet := csv.NewWriter(file)
	sheet.UseCRLF = true
	if err := sheet.WriteAll(rows); err != nil {
		return err
	}
	c.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	c.w.Header().Set("Content-Disposition", `attachment; filename="acesup-cup-`+cup.ID+`.csv"`)
	_, _ = file.WriteTo(c.w)
	return nil
}

// asText puts an apostrophe wherever a spreadsheet would find a formula: at the start of a name, and
// after a semicolon, at which it splits cells in countries that write decimals with a comma.
func asText(name string) string {
	parts := strings.Split(name, ";")
	for i, part := range parts {
		// Some spreadsheets take the full-width forms of these signs for the plain ones.
		start := strings.TrimLeft(norm.NFKC.String(part), ` "`)
		if strings.IndexAny(start, "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
