package table

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Digest returns a hexadecimal SHA-256 hash of the sheet names and cell values. Books that are [Book.Equal] have the
// same digest.
func (b *Book) Digest() string {
	hash := sha256.New()
	for _, sheet := range b.Sheets {
		_, _ = fmt.Fprintf(hash, "%q\n", sheet.Name) // writing to a hash never fails
		for _, cell := range sheet.Cells {
			key := sheet.CellValue(cell).exactKey()
			if key.Number == 0 {
				key.Number = 0 // -0 equals 0, but is formatted differently
			}
			_, _ = fmt.Fprintf(hash, "%d %d %g %q\n", cell.Row, cell.Column, key.Number, key.Text)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
