import { aspects, type Phrasebook, words } from "./phrasebook";

export const english = Object.freeze<Phrasebook>({
  adjectives: [
    words(`bad terrible awful disappointing boring dull poor dreadful horrible
      mediocre lousy weak forgettable unpleasant sloppy abysmal pathetic atrocious`),
    words(`good great impressive memorable enjoyable brilliant excellent wonderful superb
      fantastic amazing outstanding lovely terrific delightful marvellous perfect splendid`),
  ],
  degrees: ["", "", "really ", "truly ", "quite ", "honestly "],
  negations: ["not ", "not ", "really not ", "certainly not "],
  opinions: [
    (noun, modifier, adjective) => `the ${noun} was ${modifier}${adjective}`,
    (noun, modifier, adjective) => `the ${noun} was ${modifier}${adjective}`,
    (noun, modifier, adjective) => `I thought the ${noun} was ${modifier}${adjective}`,
  ],
  agreements: [(first, second) => `${first} and ${second}`, (first, second) => `${first}; ${second}`],
  contrasts: [
    (conceded, main) => `${conceded}, but ${main}`,
    (conceded, main) => `although ${conceded}, ${main}`,
    (conceded, main) => `${main}, even though ${conceded}`,
  ],
  sideBySide: (first, second) => `${first}, whereas ${second}`,
  punctuate: (sentences) => sentences.map((text) => `${text[0].toUpperCase()}${text.slice(1)}.`).join(" "),
  domains: {
    movie: {
      aspects: aspects(`plot acting script soundtrack ending cast
        dialogue directing photography editing story opening`),
      openings: [
        "I saw it last night",
        "we saw it on Sunday",
        "I went with a friend",
        "I have read the book",
        "I caught it on a flight",
        "my sister chose this film",
      ],
      closings: [
        ["I would never watch it again", "skip this film", "I nearly fell asleep", "wait for a remake"],
        ["I would watch it again", "see it on a big screen", "it deserves an award", "bring on the sequel"],
      ],
    },
    restaurant: {
      aspects: [
        ...aspects("food soup steak pasta fish chicken pizza curry", {
          negative: "bland greasy overcooked tasteless salty inedible",
          positive: "delicious tasty fresh flavourful appetising mouthwatering",
        }),
        ...aspects("service waiter", {
          negative: "rude slow careless",
          positive: "friendly attentive polite",
        }),
        ...aspects("room terrace", { negative: "noisy dirty cramped", positive: "cosy spotless spacious" }),
      ],
      openings: [
        "we came for lunch",
        "we had dinner here on Friday",
        "I went with a colleague",
        "we booked a table for four",
        "I live around the corner",
        "my brother chose this place",
      ],
      closings: [
        ["eat somewhere else", "we left no tip", "we complained to the manager", "cook at home instead"],
        ["we will be back soon", "we cleared every plate", "my compliments to the chef", "worth the queue"],
      ],
    },
  },
});
