package web

import (
	"github.com/acesup/acesup/server/internal/avatar"
	"github.com/acesup/acesup/views"
)

// avatarChoice holds the visitor's avatar and, after a refusal, the reason.
func (c *call) avatarChoice(refusal error) views.AvatarChoice {
	_, reason := explain(refusal)
	return views.AvatarChoice{Avatar: c.visitor.ShownAvatar(), Error: reason, Colours: avatar.Colours, Animals: avatar.Animals}
}

// changeAvatar gives the visitor the avatar in the form, unless they left it as it was drawn.
func (c *call) changeAvatar() (err error) {
	colour, animal := c.PostForm.Get("colour"), c.PostForm.Get("animal")
	if colour+"-"+animal != c.PostForm.Get("had") {
		c.visitor, err = c.lobby.ChangeAvatar(c.ctx, c.visitor, colour, animal)
	}
	return err
}
