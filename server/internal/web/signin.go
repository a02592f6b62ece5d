package web

import (
	"net/http"
	"net/url"
	"regexp"

	"github.com/acesup/acesup/server/internal/fault"
	"github.com/acesup/acesup/server/internal/players"
	"github.com/acesup/acesup/views"
)

// ownPath matches paths of this site, and nothing that a browser could take for the address of another.
var ownPath = regexp.MustCompile(`^/([\w-][\w/?=&-]*)?$`)

// signIns is how someone who has played before comes back, by a passkey or a recovery code.
type signIns struct{}

func (h signIns) routes() routes {
	return routes{
		"GET /signin":          identified(func(c *call) error { return h.show(c, nil, nil) }),
		"POST /signin/code":    form(h.submitCode),
		"POST /signin/passkey": form(h.submitPasskey),

		"POST /api/v1/recover":        h.recover,
		"POST /api/v1/passkey-prompt": h.promptForPasskey,
	}
}

// wayBack is the page that the visitor was on when they chose to sign in.
func (c *call) wayBack() string {
	if back := c.FormValue("back"); ownPath.MatchString(back) {
		return back
	}
	return "/me"
}

func (signIns) show(c *call, refusedCode, refusedPasskey error) error {
	view := views.SignInView{Back: c.wayBack(), Code: c.PostForm.Get("code"), AllowsPasskeys: players.AllowsPasskeys(c.site.originOf(c.Request))}
	var codeStatus, passkeyStatus int
	codeStatus, view.CodeError = explain(refusedCode)
	passkeyStatus, view.PasskeyError = explain(refusedPasskey)
	return c.render(max(codeStatus, passkeyStatus), views.SignIn(c.page("Welcome back", ""), view))
}

// byRecoveryCode counts each try before it looks, so that tries made at once cannot pass the limit.
// Only wrong codes stay counted.
func (c *call) byRecoveryCode(typed string) (players.Proof, error) {
	address := c.site.client(c.Request)
	if err := c.limits.RecoveryCodes.Take(address); err != nil {
		return players.Proof{}, err
	}
	proof, err := c.players.ByRecoveryCode(c.ctx, typed)
	if fault.Known(err) == nil {
		c.limits.RecoveryCodes.Refund(address)
	}
	return proof, err
}

func (h signIns) submitCode(c *call) error {
	proof, err := c.byRecoveryCode(c.PostForm.Get("code"))
	if err != nil {
		return h.show(c, err, nil)
	}
	return h.admit(c, proof)
}

func (signIns) promptForPasskey(c *call) error {
	if err := c.limits.Passkeys.Take(c.site.client(c.Request)); err != nil {
		return err
	}
	options, err := c.players.PromptToSignIn(c.ctx, c.site.originOf(c.Request))
	return c.answer(http.StatusOK, options, err)
}

func (h signIns) submitPasskey(c *call) error {
	proof, err := c.players.ByPasskey(c.ctx, c.site.originOf(c.Request), []byte(c.PostForm.Get("answer")))
	if err != nil {
		return h.show(c, nil, err)
	}
	return h.admit(c, proof)
}

// admit signs a stranger in. A browser that has another player is first asked what becomes of them.
func (signIns) admit(c *call, proof players.Proof) error {
	switch c.visitor.ID {
	case proof.ID:
		return c.redirect(c.wayBack(), nil)
	case "":
		token, err := c.players.SignIn(c.ctx, proof)
		if err == nil {
			c.setCookie(token)
		}
		return c.redirect(c.wayBack(), err)
	}
	code, err := c.players.NewLink(c.ctx, proof)
	return c.redirect("/link/"+code+"?back="+url.QueryEscape(c.wayBack()), err)
}

func (signIns) recover(c *call) error {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.readJSON(&body); err != nil {
		return err
	}
	proof, err := c.byRecoveryCode(body.Code)
	if err != nil {
		return err
	}
	token, err := c.players.SignIn(c.ctx, proof)
	return c.answer(http.StatusOK, map[string]string{"id": proof.ID, "name": proof.Name, "token": token}, err)
}
