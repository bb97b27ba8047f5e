"""Writers, cases, originals, findings and the audit trail."""
