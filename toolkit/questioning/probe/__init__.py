"""`probe`: rewrites pairs so that their labels are known, and counts where systems fail them."""
