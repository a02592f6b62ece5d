package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/server/internal/results"
	"github.com/acesup/acesup/server/internal/socket"
	"github.com/acesup/acesup/views"
)

// gamesWorthKeeping is how many games a player with no streak has before they are offered a way back in.
const gamesWorthKeeping = 3

var errCodeChanged = fault.New(fault.Conflict,
	"you have made a recovery code since that page was drawn, and it still works. A code is shown only once: if you did not keep it, replace it on your page")

// access is how a player manages their ways in: passkeys, the recovery code and signed-in devices.
type access struct{ sockets *socket.Server }

func (h access) routes() routes {
	return routes{
		"POST /me/recovery":        ownForm(h.showNewCode),
		"POST /me/passkeys":        ownForm(h.addPasskey),
		"POST /me/passkeys/remove": ownForm(h.removePasskey),
		"POST /me/signout":         ownForm(h.signOut),

		"POST /api/v1/me/recovery":       playersOnly(players.ErrUnknown, h.createCode),
		"POST /api/v1/me/passkey-prompt": playersOnly(errStranger, h.promptForPasskey),
	}
}

// ownForm is form, for what only a player can do.
func ownForm(handle route) route {
	return form(func(c *call) error {
		if c.visitor.ID == "" {
			return errStranger
		}
		return handle(c)
	})
}

func hasMuchToLose(history results.History) bool {
	return len(history) >= gamesWorthKeeping || slices.ContainsFunc(history, func(played results.Played) bool { return played.Day != 0 })
}

// isAtRisk reports whether the visitor has something to lose, and would lose it with their cookies.
func (c *call) isAtRisk(history results.History) bool {
	if !hasMuchToLose(history) {
		return false
	}
	// An offer is not worth failing a page for.
	canReturn, err := c.players.CanReturn(c.ctx, c.visitor.ID)
	return err == nil && !canReturn
}

// access describes the visitor's ways in.
func (c *call) access(history results.History) (views.Access, error) {
	devices, devicesErr := c.players.Devices(c.ctx, c.visitor.ID)
	passkeys, passkeysErr := c.players.Passkeys(c.ctx, c.visitor.ID)
	code, err := c.players.RecoveryCode(c.ctx, c.visitor.ID)
	view := views.Access{
		Player: c.visitor.ID, IsAtRisk: c.isAtRisk(history), AllowsPasskeys: players.AllowsPasskeys(c.site.originOf(c.Request)),
		CodeVersion: code.Version, CodeCreated: code.Created,
	}
	for _, device := range devices {
		shown := views.WayIn{ID: device.ID, Name: device.Name, Created: device.Created, LastUsed: device.LastUsed}
		if device.ID == c.device() {
			view.ThisDevice = shown
		} else {
			view.OtherDevices = append(view.OtherDevices, shown)
		}
	}
	for _, passkey := range passkeys {
		view.Passkeys = append(view.Passkeys, views.WayIn(passkey))
	}
	return view, cmp.Or(devicesErr, passkeysErr, err)
}

func (access) createCode(c *call) error {
	code, err := c.players.NewRecoveryCode(c.ctx, c.visitor.ID)
	return c.answer(http.StatusCreated, map[string]string{"code": code}, err)
}

// showNewCode replaces only the code that the form knew of, or a reload would kill the one just written down.
func (access) showNewCode(c *call) error {
	last, err := c.players.RecoveryCode(c.ctx, c.visitor.ID)
	if err != nil {
		return err
	}
	if cmp.Or(c.PostForm.Get("replaces"), "0") != strconv.FormatInt(last.Version, 10) {
		status, sentence := explain(errCodeChanged)
		return c.render(status, views.CodeUnchanged(c.page("Your code is unchanged", ""), sentence))
	}
	code, err := c.players.NewRecoveryCode(c.ctx, c.visitor.ID)
	if err != nil {
		return err
	}
	return c.render(http.StatusOK, views.NewRecoveryCode(c.page("Your recovery code", ""), code, last.Version != 0))
}

func (access) promptForPasskey(c *call) error {
	if err := c.limits.Passkeys.Take(c.site.client(c.Request)); err != nil {
		return err
	}
	options, err := c.players.PromptToAddPasskey(c.ctx, c.site.originOf(c.Request), c.visitor)
	return c.answer(http.StatusOK, options, err)
}

func (access) addPasskey(c *call) error {
	err := c.players.AddPasskey(c.ctx, c.site.originOf(c.Request), c.visitor, players.DeviceName(c.UserAgent()), []byte(c.PostForm.Get("answer")))
	return c.redirect("/me#keep", err)
}

func (access) removePasskey(c *call) error {
	return c.redirect("/me#keep", c.players.RemovePasskey(c.ctx, c.visitor.ID, c.PostForm.Get("passkey"), c.device()))
}

// signOut takes a device's ID, or "others". This node closes their sockets at once, and the rest at their next beat.
func (h access) signOut(c *call) error {
	asked, own, chosen := c.PostForm.Get("device"), c.device(), map[string]bool{}
	err := c.players.SignOut(c.ctx, c.visitor.ID, func(device players.Device) bool {
		chosen[device.ID] = device.ID == asked || asked == "others" && device.ID != own
		return chosen[device.ID]
	})
	if err != nil {
		return err
	}
	h.sockets.Dismiss(chosen)
	if chosen[own] {
		c.setCookie("")
		return c.redirect("/signin", nil)
	}
	return c.redirect("/me#devices", nil)
}
