"""Eclipse Phase, first edition. The rule ids are those of docs/rules/eclipse-phase.md."""
