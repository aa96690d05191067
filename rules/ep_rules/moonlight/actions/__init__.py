"""The actions of Projet Moonlight, and the code that they share to roll pools and build cards."""
