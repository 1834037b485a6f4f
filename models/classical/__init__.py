"""The classical algorithms. The Code tab shows and exports these functions as they are."""
