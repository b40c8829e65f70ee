"""For each kind of inference: a text, a hypothesis that follows, and a near miss that does not."""

_CASES = """
active | The lawyer hired the pilot. | The pilot was hired by the lawyer. | The lawyer was hired by the pilot.
relative | The judge whom the actor thanked resigned. | The actor thanked the judge. | The actor resigned.
nominalisation | Google's acquisition of YouTube was a surprise. | Google acquired YouTube. | YouTube acquired Google.
possessive | The mayor's driver crashed the car. | The driver crashed the car. | The mayor crashed the car.
conjunction | The cook and the waiter thanked the guest. | The waiter thanked the guest. | The cook thanked the waiter.
participle | The woman holding the baby smiled. | The woman smiled. | The baby smiled.
location | The soldiers attacked the convoy in the village. | The soldiers attacked the convoy. | The soldiers attacked the village.
conditional | If the river rises, the mayor who built the dam will leave. | The mayor built the dam. | The river rises.
disjunction | The clerk lied or the manager stole the money, but the bank survived. | The bank survived. | The manager stole the money.
modal | The firm may close the plant that it built. | The firm built the plant. | The firm closed the plant.
report | The witness claimed that the guard opened the gate. | The witness claimed something. | The guard opened the gate.
factive | The nurse knew that the doctor left and thought that the patient slept. | The doctor left. | The patient slept.
implicative | The team managed to reach the camp but failed to climb the peak. | The team reached the camp. | The team climbed the peak.
hedge | The minister, who owns a farm, allegedly took a bribe. | The minister owns a farm. | The minister took a bribe.
question | The guard slept. Did the thief open the safe? | The guard slept. | The thief opened the safe.
negation | The senator who did not vote left the room. | The senator left the room. | The senator voted.
hypernym | A dog chased the boy. | An animal chased the boy. | A poodle chased the boy.
no | No dog barked. | No poodle barked. | No animal barked.
every | Every dog barked. | Every poodle barked. | Every animal barked.
few | Few students passed the exam. | Few young students passed the exam. | Many students passed the exam.
without | The man left without a weapon. | The man left without a gun. | The man left with a weapon.
co-hyponym | A woman is playing a violin. | A woman is playing an instrument. | A woman is playing a trumpet.
antonym | The company won the lawsuit. | The firm won the lawsuit. | The company lost the lawsuit.
alias | Angela Merkel visited the factory. | Merkel visited the factory. | Angela Davis visited the factory.
acronym | The World Health Organization issued a warning. | The WHO issued a warning. | The IMF issued a warning.
nationality | The French president resigned. | The president of France resigned. | The president of Spain resigned.
part-of | The treaty was signed in Paris. | The treaty was signed in France. | The treaty was signed in Germany.
date | The bridge opened on 5 May 1998. | The bridge opened in 1998. | The bridge opened in 1989.
unit | The tunnel is 5 kilometres long. | The tunnel is 5 km long. | The tunnel is 5 metres long.
conversion | The tunnel is 5 kilometres long. | The tunnel is 5,000 metres long. | The tunnel is 500 metres long.
bounded conversion | The strike lasted three weeks. | The strike lasted more than 20 days. | The strike lasted more than 30 days.
converse | Anna sold the boat to Peter. | Peter bought the boat. | Anna bought the boat.
proviso | Provided that the river rises, the mayor who built the dam will leave. | The mayor built the dam. | The river rises.
swallowed verb | The farmers that helped the painter slept. | The farmers slept. | The painter slept.
reduced relative | The sailor hired in the hospital greeted the painter. | The sailor was hired in the hospital. | The sailor hired in the hospital.
part of a name | The Royal Bank of Canada opened a branch. | The Royal Bank opened a branch. | The Royal Bank of Scotland opened a branch.
spelling | Mahalingam toured Australia. | Mahalingham toured Australia. | Mahalingam toured Austria.
direction | John flew from Paris to Rome. | John flew to Rome. | John flew to Paris.
order | Mary arrived before the storm. | Mary arrived. | Mary arrived after the storm.
quantifier | Most students passed. | Some students passed. | All students passed.
negated implicative | The firm did not fail to pay but did not manage to grow. | The firm paid. | The firm grew.
prevention | The guard prevented the thief from escaping. | The thief did not escape. | The thief escaped.
privative | Anna is a former senator. | Anna is a former politician. | Anna is a senator.
future | The company will buy the plant. | The company buys the plant. | The company bought the plant.
reciprocal | Anna married Peter in Oslo. | Peter married Anna. | Anna married Oslo.
example | The sailors, including the cook, drowned near the pilot. | The cook drowned. | The pilot drowned.
alternative | The guest drank tea. | The guest drank tea or coffee. | The guest drank tea and coffee.
estimate | The crash killed 98 people. | The crash killed about 100 people. | The crash killed at least 100 people.
joined nouns | Ann bought a house and sold a boat or a bike. | Ann bought a house. | Ann sold a boat.
denied | Ann failed to open the door. | Ann did not open the door. | Ann opened the door.
aim | Ann struggled to open the door. | Ann struggled. | Ann opened the door.
gender | He won the race. | He won. | She won the race.
place under negation | Ann does not live in Paris. | Ann does not live in central Paris. | Ann does not live in France.
no content | It rained. | It rained. | ?
indefinite | A poodle barked. | A dog barked. | A cat barked.
more-than | The fire destroyed 120 houses. | The fire destroyed more than 100 houses. | The fire destroyed more than 200 houses.
about | The firm employs 498 workers. | The firm employs about 500 workers. | The firm employs about 900 workers.
pronoun | Maria Lopez joined the bank in 2001. She founded a charity. | Maria Lopez founded a charity. | The bank founded a charity.
scattered | Peter bought a house. The weather was cold. Susan sold a boat. | Susan sold a boat. | Peter sold a boat.
"""
CASES = {
    kind: tuple(sentences)
    for kind, *sentences in (line.split(" | ") for line in _CASES.strip().splitlines())
}
PAIRS = [
    {"id": f"{kind} {label}", "text": text, "hypothesis": hypothesis, "label": label}
    for kind, (text, *hypotheses) in CASES.items()
    for label, hypothesis in zip(("yes", "no"), hypotheses, strict=True)
]
