"""A sentence in each language, written for this project, so that results/ holds no corpus text."""

SAMPLES = {
    "en": "When the last ferry had left the harbour, the keeper of the lighthouse climbed the "
    "stairs, lit the great lamp and wrote in his book that the night would be calm.",
    "de": "Als die letzte Fähre den Hafen verlassen hatte, stieg der Wärter auf den Turm, zündete "
    "die große Lampe an und schrieb in sein Buch, dass die Nacht ruhig bleiben werde.",
    "cs": "Když poslední loď opustila přístav, vystoupil strážce majáku po schodech nahoru, "
    "rozsvítil velkou lampu a zapsal si do své knihy, že dnešní noc bude nejspíš klidná.",
    "fr": "Quand le dernier bateau eut quitté le port, le gardien du phare monta les marches, "
    "alluma la grande lampe et nota dans son carnet que la nuit serait sans doute calme.",
}
