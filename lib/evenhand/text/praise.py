"""Words that judge a person instead of stating a fact. Drive and warmth are listed alike."""

from evenhand.text.details import stem

_WORDS = """ability able accomplished adept admirable amazing ambitious approachable assertive attentive attitude bold
    brilliant calm capable caring character charisma cheerful collaborative commitment compassion competent confident
    conscientious considerate cooperative courage craft creativity decisive dedication delight dependable determination
    devoted diligent drive eager empathy energy enthusiasm ethic excellent exceptional exemplary expertise extraordinary
    fearless friendly generous gentle genuine gifted gracious hardworking helpful honest humble impeccable impressive
    incredible initiative innovative insightful inspiring integrity intelligent invaluable joy keen kind kindness
    leadership loyal meticulous motivated natural nurturing outstanding passion patience perseverance personality
    pleasure professionalism reliable remarkable resilient resourceful respected selfless skill skilled stellar strong
    superb supportive talent tenacity testament thoughtful tireless tremendous truly trustworthy unique unparalleled
    unwavering versatile vision warm warmth willing wonderful"""
PRAISE = frozenset(map(stem, _WORDS.split()))
