"""What a finding is, which one leads, and its wording. No numpy, SQL or Qt."""
