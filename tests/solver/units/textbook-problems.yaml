# Correct problems, as instructors write them. An input is "value unit", and a step is
# [expression, unit]. Each `planted` mistake replaces some inputs or steps, and is a real unit mistake.

# Physics
braking:
  inputs: {v: 72 km/h, t: 10 s}
  let: {d: ['to(v, "m/s")*t', m]}
  planted: [{d: [v*t, m]}]
by_hand:
  inputs: {v: 90 km/h, t: 4 s}
  let: {u: [v/3.6, m/s], a: [u/t, m/s^2]}
  planted: [{a: [v/t, m/s^2]}, {a: [u/t, m/s]}]
suvat:
  inputs: {u: 3 m/s, a: 2 m s^-2, t: 5 s}
  let: {s: [u*t + 0.5*a*t^2, m], v: [sqrt(u^2 + 2*a*s), m/s]}
  planted: [{v: [sqrt(u + 2*a*s), m/s]}, {t: 5 min}]
weight:
  inputs: {m: 70 kg, h: 12 m}
  let: {W: [m*9.81, N], E: [W*h, J]}
  planted: [{E: [W*h, kJ]}]
kinetic:
  inputs: {m: 1200 kg, v: 25 m/s}
  let: {E: [m*v^2/2, J], shown: [E/1000, kJ]}
  planted: [{E: [m*v/2, J]}, {m: 1.2 t}]
half_typed:
  inputs: {m: 0.145 kg, v: 40 m/s}
  let: {E: [0.5*m*v^2, J]}
  planted: [{m: 145 g}]
projectile:
  inputs: {v: 20 m/s, theta: 35 deg, g: 9.81 m/s²}
  let: {R: [v^2*sin(2*theta)/g, m], t: [2*v*sin(theta)/g, s]}
  planted: [{R: [v*sin(2*theta)/g, m]}]
incline:
  inputs: {m: 5 kg, g: 9.81 N/kg, theta: 25 °, mu: 0.2}
  let: {F: [m*g*sin(theta) - mu*m*g*cos(theta), N], a: [F/m, m/s^2]}
  planted: [{a: [F*m, m/s^2]}]
pendulum:
  inputs: {L: 0.8 m, g: 9.81 m/s^2}
  let: {T: [2*pi*sqrt(L/g), s], f: [1/T, Hz], w: [2*pi*f, rad/s]}
  planted: [{L: 80 cm}, {T: [2*pi*sqrt(g/L), s]}]
spring:
  inputs: {k: 200 N/m, m: 0.5 kg, A: 4 cm, t: 0.1 s}
  let: {w: [sqrt(k/m), rad/s], x: [A*cos(w*t), cm], E: ['k*to(A, "m")^2/2', J]}
  planted: [{E: [k*A^2/2, J]}, {t: 100 ms}]
wheel:
  inputs: {n: 300 rpm, r: 0.3 m}
  let: {w: [2*pi*n/60, rad/s], v: [w*r, m/s], a: [w^2*r, m/s^2]}
  planted: [{v: [n*r, m/s]}]
turns:
  inputs: {f: 5 rev/s, t: 3 s, r: 0.2 m}
  let: {w: [2*pi*f, rad/s], theta: [w*t, rad], N: [theta/(2*pi), rev], s: [r*theta, m], T: [1/f, s]}
  planted: [{r: 20 cm}]
arc:
  inputs: {r: 2 m, theta: 40 deg}
  let: {s: [r*radians(theta), m]}
  planted: [{s: [r*theta, m]}]
orbit:
  inputs: {G: 6.674e-11 N·m²/kg², M: 5.972e24 kg, R: 6371 km, h: 400 km}
  let: {r: [(R + h)*1000, m], v: [sqrt(G*M/r), m/s]}
  planted: [{r: [R + h, m]}, {h: 400000 m}]
planet:
  inputs: {d: 2.28e11 m, AU: 1.496e11 m}
  let: {a: [d/AU, AU], T: [a^1.5, yr], near: [a/2, AU]}
  planted: [{near: [a/2, km]}]
g_force:
  inputs: {v: 30 m/s, r: 20 m, g: 9.81 m/s^2}
  let: {a: [v^2/r, m/s^2], felt: [a/g, g]}
  planted: [{a: [v/r, m/s^2]}]
pressure:
  inputs: {rho: 1000 kg/m^3, g: 9.81 m/s^2, h: 15 m, p0: 101.3 kPa}
  let: {p: ['p0 + to(rho*g*h, "kPa")', kPa]}
  planted: [{p: [p0 + rho*g*h, kPa]}]
stress:
  inputs: {F: 5000 N, d: 10 mm, E: 200 GPa}
  let: {A: [pi*d^2/4, mm^2], sigma: [F/A, MPa], strain: [sigma/(1000*E), '']}
  planted: [{sigma: [F/A, Pa]}, {A: [pi*d/4, mm^2]}]
kettle:
  inputs: {m: 1.5 kg, c: 4186 J/(kg·K), T1: 20 °C, T2: 100 °C, P: 2000 W}
  let: {Q: [m*c*(T2 - T1), J], t: [Q/P, s]}
  planted: [{P: 2 kW}, {T1: 68 °F}]
plain_c:
  inputs: {m: 2 kg, c: 900 J/kg/K, dT: 30 C}
  let: {Q: [m*c*dT, J]}
  planted: [{m: 2000 g}]
carnot:
  inputs: {hot: 500 °C, cold: 25 °C, Q: 1200 J}
  let:
    Th: [hot + 273.15, K]
    Tc: ['to(cold, "K")', K]
    eta: [100*(1 - Tc/Th), '%']
    W: [Q*eta/100, J]
  planted: [{eta: [1 - Tc/Th, '%']}, {W: [Q*eta, J]}]
ohm:
  inputs: {V: 12 V, R1: 4.7 kΩ, R2: 2.2 kΩ}
  let: {R: [1/(1/R1 + 1/R2), kΩ], I: [V/R, mA], P: [V*I, mW]}
  planted: [{I: [V/R, A]}, {R2: 2200 Ω}]
discharge:
  inputs: {R: 10 kΩ, C: 100 µF, V0: 9 V, t: 500 ms}
  let: {tau: [R*C, ms], V: [V0*exp(-t/tau), V], Q: [C*V, µC]}
  planted: [{t: 0.5 s}, {tau: [R*C, s]}]
photon:
  inputs: {h: 6.626e-34 J s, c: 3e8 m/s, L: 500 nm, q: 1.602e-19 C}
  let: {E: [h*c/(L*1e-9), J], in_eV: [E/q, eV]}
  planted: [{E: [h*c/L, J]}]
bill:
  inputs: {P: 2 kW, t: 3 h, price: 0.3 $/kWh}
  let: {E: [P*t, kWh], cost: [E*price, $]}
  planted: [{P: 2000 W}, {t: 180 min}]
lens:
  inputs: {f: 10 cm, u: 15 cm}
  let: {v: [1/(1/f - 1/u), cm], m: [-v/u, ''], P: [100/f, D]}
  planted: [{u: 0.15 m}]
sound:
  inputs: {P: 0.5 W, r: 4 m, I0: 1e-12 W/m^2}
  let: {I: [P/(4*pi*r^2), W/m^2], L: [10*log10(I/I0), dB]}
  planted: [{I: [P/(4*pi*r), W/m^2]}]
channel:
  inputs: {B: 3000 Hz, snr: 1000, size: 2 MB}
  let: {C: [B*log2(1 + snr), bit/s], t: [size*8e6/C, s]}
  planted: [{t: [size/C, s]}]

# Chemistry
moles:
  inputs: {m: 36 g, M: 18.02 g/mol, NA: 6.022e23 1/mol}
  let: {n: [m/M, mol], N: [n*NA, molecules]}
  planted: [{n: [m*M, mol]}, {m: 36 mg}]
molarity:
  inputs: {n: 0.05 mol, V: 250 mL}
  let: {c: [n/(V/1000), M]}
  planted: [{c: [n/V, M]}]
dilution:
  inputs: {c1: 2 M, V1: 25 mL, V2: 500 mL}
  let: {c2: [c1*V1/V2, mol/L]}
  planted: [{V2: 0.5 L}]
titration:
  inputs: {ca: 0.1 mol dm^-3, Va: 23.4 cm³, Vb: 25 cm³}
  let: {n: [ca*Va, mmol], cb: [2*n/Vb, mol dm^-3]}
  planted: [{n: [ca*Va, mol]}]
gas_atm:
  inputs: {n: 2 mol, R: 0.08206 L·atm/mol·K, T: 300 K, V: 10 L}
  let: {p: [n*R*T/V, atm]}
  planted: [{R: 8.314 J/(mol K)}, {T: 27 °C}]
gas_si:
  inputs: {p: 101.3 kPa, V: 2.5 L, R: 8.314 J K^-1 mol^-1, T: 298 K}
  let: {n: [p*V/(R*T), mol]}
  planted: [{V: 2.5 m^3}]
boyle:
  inputs: {p1: 750 mmHg, V1: 2 L, p2: 1.5 atm}
  let: {V2: [p1/760*V1/p2, L]}
  planted: [{V2: [p1*V1/p2, L]}]
acid:
  inputs: {Ka: 1.8e-5, c: 0.1 M}
  let: {H: [sqrt(Ka*c), M], pH: [-log10(H), pH], pOH: [14 - pH, ''], share: [100*H/c, '%']}
  planted: [{share: [H/c, '%']}]
buffer:
  inputs: {pKa: 4.76, base: 0.2 M, acid: 0.1 M}
  let: {pH: [pKa + log10(base/acid), '']}
  planted: [{acid: 100 mM}]
gibbs:
  inputs: {H: -92.2 kJ/mol, S: -198.7 J/(mol K), T: 298 K, R: 8.314 J/(mol K)}
  let: {G: [H - T*S/1000, kJ/mol], K: [exp(-1000*G/(R*T)), '']}
  planted: [{G: [H - T*S, kJ/mol]}, {K: [exp(-G/(R*T)), '']}]
arrhenius:
  inputs: {Ea: 50000 J/mol, R: 8.314 J/mol/K, T1: 300 K, T2: 310 K, k1: 0.02 s^-1}
  let: {k2: [k1*exp(Ea/R*(1/T1 - 1/T2)), s^-1], half: [ln(2)/k2, s]}
  planted: [{Ea: 50 kJ/mol}, {half: [ln(2)/k2, min]}]
rate_law:
  inputs: {k: 0.5 M^-1 s^-1, A: 0.2 M, t: 30 s}
  let: {rate: [k*A^2, M/s], left: [1/(1/A + k*t), M]}
  planted: [{rate: [k*A, M/s]}]
decay:
  inputs: {m0: 80 mg, half: 8 days, t: 24 days}
  let: {m: [m0*(1/2)^(t/half), mg]}
  planted: [{t: 3 weeks}]
yield:
  inputs: {made: 4.2 g, n: 0.05 mol, M: 100.1 g/mol}
  let: {most: [n*M, g], share: [made/most*100, '%']}
  planted: [{most: [n/M, g]}]
beer:
  inputs: {eps: 6220 L/(mol cm), l: 1 cm, A: 0.31}
  let: {c: [A/(eps*l), M], T: [100*10^-A, '%'], again: [2 - log10(T), ''], n: [c*l^3, mmol]}
  planted: [{n: [c*l^3, mol]}]
electrolysis:
  inputs: {I: 2 A, t: 30 min, F: 96485 C/mol, M: 63.55 g/mol}
  let: {Q: [I*t*60, C], m: [Q*M/(2*F), g]}
  planted: [{Q: [I*t, C]}]
nernst:
  inputs: {E0: 1.1 V, R: 8.314 J/(mol K), T: 298 K, F: 96485 C/mol, Q: 0.01}
  let: {E: [E0 - R*T/(2*F)*ln(Q), V]}
  planted: [{E0: 1100 mV}]
freezing:
  inputs: {n: 0.5 mol, water: 0.25 kg, Kf: 1.86 °C/m}
  let: {b: [n/water, m], dT: [Kf*b, °C]}
  planted: [{dT: [Kf/b, °C]}]
lead:
  inputs: {m: 0.03 mg, V: 2 L, rho: 1 g/mL}
  let: {c: [m/V, ppm], water: [rho*V, kg]}
  planted: [{water: [rho*V, g]}]

# Finance
compound:
  inputs: {P: 1000 $, r: 5 %, n: 10 years}
  let: {A: [P*(1 + r/100)^n, $], gain: [A - P, $]}
  planted: [{A: [P*(1 + r)^n, $]}]
simple:
  inputs: {P: 2500 £, r: 4 %, t: 3 years}
  let: {I: [P*r*t/100, £], J: ['P*to(r, "1")*t', £]}
  planted: [{I: [P*r*t, £]}]
mortgage:
  inputs: {P: 200000 $, r: 6 %, years: 30 yr}
  let:
    i: [r/1200, '']
    n: [12*years, months]
    pay: [P*i/(1 - (1 + i)^-n), $]
    total: [pay*n, $]
  planted: [{n: [years, months]}]
continuous:
  inputs: {P: 500 €, r: 3 %/yr, t: 4 yr}
  let: {A: [P*exp(r/100*t), €], double: [72/r, yr]}
  planted: [{A: [P*exp(r*t), €]}]
payback:
  inputs: {cost: 12000 $, saving: 3000 $}
  let: {t: [cost/saving, years], earlier: [t - 1, years]}
  planted: [{saving: 3000 €}]
capm:
  inputs: {rf: 3 %, rm: 9 %, beta: 1.2}
  let: {r: [rf + beta*(rm - rf), '%'], stressed: [r + 1, '%'], factor: [1 + r/100, '']}
  planted: [{factor: [1 + r, '']}]
wacc:
  inputs: {E: 600 $, D: 400 $, re: 10 %, rd: 5 %, tax: 25 %}
  let: {r: [E/(E + D)*re + D/(E + D)*rd*(1 - tax/100), '%']}
  planted: [{r: [E/(E + D)*re + D/(E + D)*rd*(1 - tax), '%']}]
dividend:
  inputs: {D: 2 $, r: 8 %, g: 3 %}
  let: {P: [D*(100 + g)/(r - g), $], y: [100*D/P, '%']}
  planted: [{P: [D/(r - g), $]}, {y: [D/P, '%']}]
break_even:
  inputs: {fixed: 50000 $, price: 25 $, cost: 15 $}
  let: {q: [fixed/(price - cost), units], sales: [q*price, $]}
  planted: [{cost: 1500 ¢}]
exchange:
  inputs: {have: 800 €, rate: 1.08 $/€, fee: 5 $}
  let: {got: [have*rate - fee, $]}
  planted: [{got: [have/rate - fee, $]}, {got: [have - fee, $]}]
wages:
  inputs: {rate: 18 $, hours: 37.5 h, rent: 900 $/month}
  let: {pay: [rate*hours, $], yearly: [12*rent, $]}
  planted: [{pay: [rate + hours, $]}]
npv:
  inputs: {flows: '[-1000,400,500,600] $', r: 0.08, t: '[0,1,2,3] years'}
  let: {value: [sum(flows/(1 + r)^t), $], spread: ['std(flows, ddof=1)', $]}
  planted: [{r: 8 %}, {spread: ['var(flows, ddof=1)', $]}]
depreciation:
  inputs: {cost: 30000 $, scrap: 5000 $, life: 5 years, age: 2 years}
  let: {each: [(cost - scrap)/life, $], book: [cost - each*age, $], left: [life - age, years]}
  planted: [{age: 24 months}]
