"""Every feature that has pages."""

from app.web import (
    analysis,
    compare,
    devices,
    downloads,
    estimates,
    evidence,
    guide,
    history,
    home,
    hosting,
    importing,
    library,
    pictures,
    posterior,
    present,
    printing,
    sharing,
    sliders,
    steps,
)
from app.web.classroom import attending, classes, desk, exercises, joining, practice, projector

BLUEPRINTS = [
    feature.bp
    for feature in (
        analysis,
        compare,
        devices,
        downloads,
        estimates,
        evidence,
        guide,
        history,
        home,
        hosting,
        importing,
        library,
        pictures,
        posterior,
        present,
        printing,
        sharing,
        sliders,
        steps,
        attending,
        classes,
        desk,
        exercises,
        joining,
        practice,
        projector,
    )
]
