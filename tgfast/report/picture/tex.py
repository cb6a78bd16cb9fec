"""Unicode text and formulas as TeX. The result is ASCII, and no input can become a command."""

import re
import unicodedata

from tgfast.report.picture.lettering import Lettering, printable

# What the output needs besides the packages amsmath and amssymb, and the font encoding T1.
CYRILLIC_SETUP = (
    r"\DeclareFontFamily{U}{tgcyr}{}\DeclareFontShape{U}{tgcyr}{m}{n}{<->wncyr10}{}"
    r"\DeclareRobustCommand{\cyrillic}[1]{{\usefont{U}{tgcyr}{m}{n}\char#1\relax}}"
)


def _table(listing: str) -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in listing.split()}


_TEXT = _table(
    r"""
    \\textbackslash{} {\{ }\} $\$ &\& #\# %\% _\_ ^\textasciicircum{} ~\textasciitilde{}
    <\textless{} >\textgreater{} |\textbar{} "\textquotedbl{} `\textasciigrave{} [{[} ]{]} *{*}
    –-- —--- ‘` ’' “`` ”'' …\dots{} «\guillemotleft{} »\guillemotright{} §\S{} ¡!` ¿?`
    ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{} đ\dj{} Đ\DJ{} ð\dh{} Ð\DH{}
    þ\th{} Þ\TH{} ı\i{} №No.
    """
)
_SIGNS = _table(
    r"""
    ∡\measuredangle ∠\angle △\triangle ⟂\perp ⊥\perp ∥\parallel ∦\nparallel ∼\sim ≅\cong ≡\equiv
    ≠\neq ≤\leq ≥\geq ≈\approx ·\cdot ⋅\cdot ×\times ÷\div −- ±\pm ∓\mp ∈\in ∉\notin ∩\cap ∪\cup
    ⊙\odot →\to ↦\mapsto ↔\leftrightarrow ⇒\Rightarrow ⟹\Longrightarrow ⇔\Leftrightarrow √\surd
    ∞\infty ∑\sum ∏\prod ∘\circ ∎\blacksquare □\square ■\blacksquare ★\bigstar ⋆\star ☆\star
    •\bullet ●\bullet ○\circ ✓\checkmark ℓ\ell °{}^\circ ′{}' ″{}'' ½\tfrac12 ¼\tfrac14 ¾\tfrac34
    ⅓\tfrac13 ⅔\tfrac23 α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota
    κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi
    ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi
    Ψ\Psi Ω\Omega ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX
    """
)
_ACCENTS = _table(
    "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv "
    "\u0323d \u0326c \u0327c \u0328k"
)
# The places of the letters in the American Mathematical Society's Cyrillic font.
_CYRILLIC = {
    letter: start + index
    for start, letters in (
        (0, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя"),
        (65, "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ"),
        (94, "ЬЪ"),
        (97, "абцдефгхијклмнопчрстувщшыз"),
        (126, "ьъ"),
    )
    for index, letter in enumerate(letters)
}
_SCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[₀-₉]+")


def tex_text(text: str) -> str:
    """A character that pdflatex's usual fonts lack appears as its code point."""
    return "".join(map(_character, unicodedata.normalize("NFC", printable(text))))


def tex_name(lettering: Lettering) -> str:
    """For math mode."""
    if lettering.is_size:
        return r"\scriptstyle " + "".join(map(tex_sign, lettering.base))
    subscript = f"_{{{_letters(lettering.subscript)}}}" if lettering.subscript else ""
    return _letters(lettering.base) + "'" * lettering.primes + subscript


def tex_sign(sign: str) -> str:
    """One character, for math mode."""
    if sign in _SIGNS:
        return _SIGNS[sign] + " " * _SIGNS[sign][-1].isalpha()
    if sign.isascii() and (sign.isalnum() or sign in "+-=<>()/,.:;|!"):
        return sign
    return rf"\text{{{_character(sign)}}}"


def _letters(text: str) -> str:
    if text.isdigit() and text.isascii():
        return text
    if len(text) == 1 and text.isalpha() and (text.isascii() or text in _SIGNS):
        return tex_sign(text).strip() if text.isascii() else f"{{{tex_sign(text).strip()}}}"
    return rf"\textit{{{tex_text(text)}}}"


def _character(character: str) -> str:
    if character in _TEXT:
        return _TEXT[character]
    if character.isascii():
        return character
    if character in _SIGNS:
        return f"${_SIGNS[character]}$"
    if character in _CYRILLIC:
        return rf"\cyrillic{{{_CYRILLIC[character]}}}"
    if _SCRIPTS.fullmatch(character):
        place = "_" if "₀" <= character <= "₉" else "^"
        return f"${{}}{place}{unicodedata.digit(character)}$"
    parts = unicodedata.normalize("NFKD", character)
    base, accents = parts[0], parts[1:]
    if base == character:
        return rf"\texttt{{[U+{ord(character):04X}]}}"
    if not accents or not all(map(unicodedata.combining, accents)):
        return "".join(map(_character, parts))
    text = _character(base)
    for accent in accents if base.isascii() and base.isalpha() else ():
        text = f"\\{_ACCENTS[accent]}{{{text}}}" if accent in _ACCENTS else text
    return text
