"""Cases of French elision, on which the module and the bridge must agree."""

ELISIONS = {
    "Ariane": "Aide d’Ariane",
    "Écho": "Aide d’Écho",
    "Œdipe": "Aide d’Œdipe",
    "Hydre": "Aide de Hydre",
    "Moth": "Aide de Moth",
    "Fils de Orion": "Aide de Fils de Orion",
}
