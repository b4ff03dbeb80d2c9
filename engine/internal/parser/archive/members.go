package archive

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// The general purpose flags of a zip member.
const (
	encryptedFlag = 0x1
	utf8Flag      = 0x800
)

// Member is one entry of a zip.
type Member struct {
	// Name is not sanitized, so it may be absolute or contain "..". A directory's name ends with "/".
	Name string
	// SHA256 is "" for a directory and for an encrypted member.
	SHA256          string
	Encrypted, Link bool
}

// Members lists a zip in directory order, with the hash of each member. Its error is a [*document.ReadError].
func Members(file *io.SectionReader, lim *limits.Limits) ([]Member, error) {
	r := &reader{limits: lim}
	if file.Size() > int64(lim.ArchiveBytes) {
		return nil, r.newTooLargeError()
	}
	zipReader, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, convertError("zip", err)
	}
	members := make([]Member, len(zipReader.File))
	for i, entry := range zipReader.File {
		members[i] = Member{
			Name:      document.DecodeUTF8OrGB18030(entry.Name),
			Encrypted: entry.Flags&encryptedFlag != 0,
			Link:      entry.Mode()&fs.ModeSymlink != 0,
		}
		if members[i].Encrypted || entry.FileInfo().IsDir() {
			err = r.addMember(entry.Name, true, nil)
		} else {
			members[i].SHA256, err = r.hashMember(entry)
		}
		if err != nil {
			return nil, convertError("zip", err)
		}
	}
	return members, nil
}

func (r *reader) hashMember(entry *zip.File) (string, error) {
	content, err := entry.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	digest := sha256.New()
	err = r.addMember(entry.Name, false, io.TeeReader(content, digest))
	return hex.EncodeToString(digest.Sum(nil)), err
}
