"""What the blueprints share: who is asking, what they may do, and pages that save themselves."""
