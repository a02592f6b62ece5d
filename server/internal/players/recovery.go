package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/store"
)

// A recovery code is random base32, five bits a character, written in groups.
const recoveryLength, recoveryGroup = 20, 4

var errBadRecoveryCode = fault.New(fault.Unauthorized,
	"that recovery code does not work here: it may be mistyped, or a newer one may have replaced it")

// Base32 has no 0, 1 or 8, so those can only be misread letters.
var misreadings = strings.NewReplacer("0", "O", "1", "I", "8", "B")

func recoveryKey(hash string) string { return "recovery/" + hash }

// recoverySet holds the hashes of a player's codes, newest first. Only the first works, so a code is
// replaced by one write, and of two that are made at once exactly one stands.
func recoverySet(player string) string { return "recoveries/" + player }

// RecoveryCode is what is known of a player's code. It is zero if they have none.
type RecoveryCode struct {
	// Version differs from one code to the next.
	Version int64     `json:"-"`
	Created time.Time `json:"created"`

	hash string
}

// RecoveryCode describes the code that now works for a player.
func (r *Registry) RecoveryCode(ctx context.Context, player string) (RecoveryCode, error) {
	newest, err := r.store.Range(ctx, recoverySet(player), 0, 1)
	if len(newest) == 0 {
		return RecoveryCode{}, err
	}
	micros := store.ScoreLimit - 1 - newest[0].Score
	return RecoveryCode{micros, time.UnixMicro(micros).UTC(), newest[0].Member}, err
}

// NewRecoveryCode returns the only copy of a code, which replaces the player's last.
func (r *Registry) NewRecoveryCode(ctx context.Context, player string) (string, error) {
	last, err := r.RecoveryCode(ctx, player)
	if err != nil {
		return "", err
	}
	code := rand.Text()[:recoveryLength]
	if err := store.Save(ctx, r.store, recoveryKey(hashOf(code)), player); err != nil {
		return "", err
	}
	// The last may have been made by a node whose clock is ahead.
	created := time.UnixMicro(max(r.store.Now().UnixMicro(), last.Version+1))
	if err := r.store.Rank(ctx, recoverySet(player), hashOf(code), store.NewestFirst(created)); err != nil {
		return "", err
	}
	// The old code is dead by now, so the player must get the new one even if tidying fails.
	_ = r.dropReplacedCodes(ctx, player)
	var groups []string
	for start := 0; start < len(code); start += recoveryGroup {
		groups = append(groups, code[start:start+recoveryGroup])
	}
	return strings.Join(groups, "-"), nil
}

func (r *Registry) dropReplacedCodes(ctx context.Context, player string) error {
	codes, err := store.All(ctx, r.store, recoverySet(player))
	for _, old := range codes[min(1, len(codes)):] {
		if err == nil {
			err = r.store.Delete(ctx, recoveryKey(old.Member))
		}
		if err == nil {
			err = r.store.Unrank(ctx, recoverySet(player), old.Member)
		}
	}
	return err
}

// ByRecoveryCode returns whose code it is. The code goes on working.
func (r *Registry) ByRecoveryCode(ctx context.Context, typed string) (Proof, error) {
	code, err := tidyRecoveryCode(typed)
	if err != nil {
		return Proof{}, err
	}
	id, err := store.Load[string](ctx, r.store, recoveryKey(hashOf(code)))
	if err != nil {
		return Proof{}, cmp.Or(store.UnlessMissing(err), error(errBadRecoveryCode))
	}
	if standing, err := r.RecoveryCode(ctx, id); err != nil || standing.hash != hashOf(code) {
		return Proof{}, cmp.Or(err, error(errBadRecoveryCode))
	}
	player, err := r.load(ctx, id, errBadRecoveryCode)
	return Proof{Player: player}, err
}

// tidyRecoveryCode reads a code in any case or width, with anything but letters and digits between its characters.
func tidyRecoveryCode(typed string) (string, error) {
	parts := strings.FieldsFunc(norm.NFKC.String(typed), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	code := misreadings.Replace(strings.ToUpper(strings.Join(parts, "")))
	if length := utf8.RuneCountInString(code); length != recoveryLength {
		return "", fault.New(fault.BadRequest, "a recovery code has %d letters and digits, and that has %d", recoveryLength, length)
	}
	return code, nil
}
