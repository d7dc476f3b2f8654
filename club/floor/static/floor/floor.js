// The floor's screen, with the entry form behind it.
import "./screens.js"; // First, since the form may open a held game as it starts.
import "./results.js";
import "./sheets.js";
