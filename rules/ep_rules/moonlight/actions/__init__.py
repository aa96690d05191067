"""What can be done in Projet Moonlight: each action turns a scene and dice into a card."""
