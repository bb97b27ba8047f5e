"""The examination page: drop areas, verdict, opinion and worksheet."""
