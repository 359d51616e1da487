"""Every path under work/ and results/, and the typed records that are stored there."""
